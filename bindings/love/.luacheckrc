std = "luajit+love"
-- LÖVE 11 has these, which luacheck's list lacks.
read_globals = { "love.data", "love.graphics.flushBatch", "love.graphics.getPixelDimensions", "love.window.getSafeArea" }
-- Each generated declaration is one line.
max_string_line_length = false
