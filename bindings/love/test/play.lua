-- Plays the example on a fixed clock. Each second it records the game alone, and then with its moments.

local record = require("record")
local fanfare = require("fanfare")

local open, stage = fanfare.open, nil
function fanfare.open(...)
  stage = open(...)
  return stage
end
require("example")

function love.run()
  love.load()
  for time = 0, 7000, 100 do
    love.update(time == 0 and 0 or 0.1)
    if time % 1000 == 900 and time < 3000 then
      love.mousepressed(480, 320, 1)
      love.mousereleased(480, 320, 1)
    end
    -- This loses every texture.
    if time == 4500 then love.window.updateMode(960, 540, { msaa = 2 }) end
    if time % 1000 == 0 and time > 0 then
      stage.draw = function() end
      record(love.draw)
      stage.draw = nil
      record(love.draw)
    else
      love.draw()
    end
  end
  return function() return 0 end
end
