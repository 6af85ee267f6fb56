-- Calls all of fanfare.lua, rightly and wrongly, in a gamma-correct game with the test packs as bundles.

local record = require("record")
local fanfare = require("fanfare")
local graphics = love.graphics

local function near(value, expected, within)
  assert(math.abs(value - expected) <= (within or 1e-9), ("%s is not %s"):format(value, expected))
end

local function fails(words, ...)
  local hasPassed, message = pcall(...)
  assert(not hasPassed and message:find(words, 1, true), message)
end

local function listen(stage, kind)
  local events = {}
  stage:on(kind, function(event) events[#events + 1] = event end)
  return events
end

local function faults()
  fails("no pack `crafts`", fanfare.open, "crafts")
  fails("bundle", fanfare.open, "conf.lua")
  local stage, circle = fanfare.open("pack.fanfare"), {}
  circle.again = circle
  fails("`name`", stage.send, stage, "win")
  fails("main.lua:", function() stage:send("win") end)
  fails("`name` is nan", stage.send, stage, "win", { name = 0 / 0 })
  fails("`name` is function", stage.send, stage, "win", { name = faults })
  fails("32 tables deep", stage.send, stage, "win", circle)
  fails("no gaps", stage.send, stage, "win", { name = { "a", nil, "c" } })
  fails("skip", stage.input, stage, "skp")
  fails("no event `actoin`", stage.on, stage, "actoin", print)
  fails("no plane `back`", stage.draw, stage, "back")
  fails("`dt` is", stage.update, stage, 0 / 0)
  fails("memory", stage.restore, stage, "junk")
  fails("rgba8", stage.setImage, stage, "face", love.image.newImageData(1, 1, "rgba16"))
  stage:close()
  stage:close()
  fails("is NULL", stage.draw, stage)
end

local function eventsInputAndMemory()
  local stage, name = fanfare.open("pack.fanfare"), 'Zoë "the\\" 100%'
  local decisions, haptics = listen(stage, "decision"), listen(stage, "haptic")
  local actions, words = listen(stage, "action"), listen(stage, "announce")
  assert(stage:send("win", { name = name }, 7) == 1)
  -- A sound that finds no free buffer within 100 ms is dropped.
  while stage.source:getFreeBufferCount() == 0 do love.timer.sleep(0.01) end
  stage:update(0)
  stage:update(0.1)
  assert(decisions[1].text == "win" and decisions[1].form == "live" and decisions[1].duration == 400)
  assert(#haptics[1].pulses == 2 and haptics[1].pulses[2].at == 200)
  assert(stage:curve("slide") == 25 and stage:curve("other") == nil)
  near(stage:toStage(240, 0), 480)

  -- The source plays in real time.
  for _ = 1, 25 do
    love.timer.sleep(0.02)
    stage:update(0.02)
  end
  assert(words[1].text:find(name, 1, true), words[1].text)
  assert(not stage:mousepressed(10, 10, 1))
  stage:mousereleased(630, 480, 1)
  assert(stage:mousepressed(630, 480, 1))
  stage:mousereleased(330, 480, 1)
  stage:update(0)
  assert(#actions == 0)
  stage:mousepressed(630, 480, 1)
  stage:mousereleased(630, 480, 1)
  stage:update(2)
  assert(actions[1].text == "home")

  stage:send("win", { name = name })
  stage:update(1)
  for _, button in ipairs({ "dpright", "dpright", "dpright" }) do assert(not stage:gamepadpressed(nil, button)) end
  stage:draw()
  assert(stage:keypressed("return"))
  stage:update(0)
  assert(actions[2].text == "again")

  local later = fanfare.open("pack.fanfare")
  decisions = listen(later, "decision")
  later:restore(stage:save())
  later:send("win", { name = name }, 7)
  later:update(0)
  assert(decisions[1].reason == "duplicate")
  stage:close()
  later:close()
end

local function pixel(draw, x, y)
  local canvas = graphics.newCanvas(96, 54)
  canvas:renderTo(draw)
  return canvas:newImageData():getPixel(x, y)
end

local function slots()
  local stage = fanfare.open("pack.fanfare")
  stage:setImage("face", love.image.newImageData(1, 1, "rgba8", "\0\255\0\255"))
  stage:send("win", { name = "Ada", art = "face" })
  stage:update(1)
  near(select(2, pixel(function() stage:draw() end, 48, 27)), 1)
  stage:setImage("face")
  near(pixel(function() stage:draw() end, 48, 27), 0.5, 0.01)
  stage:close()
end

local function feedbackAndPlanes()
  local stage = fanfare.open("game.fanfare")
  local markers = listen(stage, "marker")
  stage:setCamera(100, 50, 2)
  stage:send("hit", { target = "slime" })
  stage:send("mark", { x = 150, y = 100 })
  near(stage:update(0.04), 0)
  near(stage:update(0.06), 0.04)
  assert(markers[2].text == "tick" and markers[2].index == 1)

  local x, y, _, zoom = stage:camera()
  assert(x > 10 and zoom > 1)
  stage:pushCamera()
  near(graphics.transformPoint(480 + x / 2, 270 + y / 2), 480, 1e-3)
  graphics.pop()
  graphics.push()
  graphics.scale(2)
  stage:pushTarget("slime", 100, 100)
  near(select(2, graphics.transformPoint(100, 100)), 200 + 20, 1e-3)
  near(graphics.transformPoint(110, 100), 200 + 40, 1e-3)
  graphics.pop()
  graphics.pop()
  local red, _, blue = pixel(function()
    stage:pushTarget("slime", 0, 0)
    graphics.setColor(0, 0, 1)
    graphics.rectangle("fill", -99, -99, 999, 999)
    graphics.pop()
  end, 48, 27)
  near(red, 0.5, 0.01)
  near(blue, 0.5, 0.01)
  assert(stage:target("nobody").scaleX == 1)

  record(function()
    graphics.clear(44 / 255, 52 / 255, 72 / 255)
    stage:draw("behind")
    graphics.setColor(0.5, 0.5, 0.5)
    graphics.rectangle("fill", 0, 0, 960, 135)
    stage:draw("front")
  end)
end

function love.run()
  faults()
  eventsInputAndMemory()
  slots()
  feedbackAndPlanes()
  require("manual")
  return function() return 0 end
end
