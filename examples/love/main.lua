-- Click the slime. It flashes and recoils, the camera kicks, time stops, and its third hit drops a sword.

local fanfare = require("fanfare")
local graphics = love.graphics

local stage
local slime = { health = 3, age = 0 }

function love.load()
  stage = fanfare.open("pack")
  stage:on("action", function() slime.health = 3 end)
  stage:on("announce", function(event) print(event.text) end)
end

local function feet()
  return graphics.getWidth() / 2, graphics.getHeight() * 0.7
end

local function hit(x, y)
  slime.health = slime.health - 1
  x, y = stage:toStage(x, y)
  stage:send("hit", { target = "slime", damage = 40 - slime.health * 12, x = x, y = y })
  if slime.health == 0 then
    stage:send("craft", { item = "Dawnbreaker", band = "legendary", art = "dawnbreaker" })
  end
end

function love.update(dt)
  slime.age = slime.age + stage:update(dt)
end

local function drawSlime(x, y)
  local breath = math.sin(slime.age * 4) * 4
  graphics.setColor(0.3, 0.75, 0.45)
  graphics.ellipse("fill", x, y - 60 - breath, 90 - breath, 64 + breath)
  graphics.setColor(0.6, 0.92, 0.66)
  graphics.ellipse("fill", x - 38, y - 96 - breath * 2, 20, 11)
  graphics.setColor(0.08, 0.16, 0.14)
  graphics.ellipse("fill", x - 26, y - 62 - breath, 8, 13)
  graphics.ellipse("fill", x + 26, y - 62 - breath, 8, 13)
end

function love.draw()
  local x, y = feet()
  graphics.clear(0.17, 0.2, 0.28)
  stage:pushCamera()
  graphics.setColor(0.12, 0.14, 0.2)
  graphics.rectangle("fill", -x, y - 20, x * 4, y)
  stage:pushTarget("slime", x, y)
  drawSlime(x, y)
  graphics.pop()
  graphics.pop()

  stage:draw("behind")
  graphics.setColor(0.95, 0.35, 0.4)
  for heart = 1, slime.health do graphics.circle("fill", heart * 34, 34, 12) end
  stage:draw("front")
end

function love.mousepressed(x, y, button)
  if stage:mousepressed(x, y, button) or slime.health == 0 then return end
  local slimeX, slimeY = feet()
  if math.abs(x - slimeX) < 90 and math.abs(y - slimeY + 60) < 64 then hit(x, y) end
end

function love.mousereleased(x, y, button) stage:mousereleased(x, y, button) end
function love.keypressed(key) stage:keypressed(key) end
function love.keyreleased(key) stage:keyreleased(key) end
