-- Follows the file TOUR, which crates/fanfare-c/tests/c/tour.rs describes.

local record = require("record")
local fanfare = require("fanfare")
-- The module takes tables, and the tour has JSON.
local C = require("ffi").load("fanfare_c")

local stage
local verbs = {}

local function draw()
  love.graphics.clear(44 / 255, 52 / 255, 72 / 255)
  stage:draw()
end

function verbs.open(rest)
  if stage then stage:close() end
  local bundle, viewer = rest:match("(%S+) ?(.*)")
  stage = fanfare.open(bundle, viewer ~= "" and viewer or nil)
  stage:on("decision", function() end)
end

function verbs.step(milliseconds) stage:update(milliseconds / 1000) end

function verbs.draw()
  draw()
  love.graphics.present()
end

function verbs.shot() record(draw) end

function verbs.memory()
  collectgarbage()
  for sizes in io.lines("/proc/self/statm") do print(sizes) end
end

function love.run()
  for line in io.lines(os.getenv("TOUR")) do
    local verb, rest = line:match("^(%a*) ?(.*)")
    if verb == "" then assert(C.fanfare_input(stage.handle, stage.now, line) >= 0, line) else verbs[verb](rest) end
  end
  return function() return 0 end
end
