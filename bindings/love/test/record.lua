-- Writes what is on the screen to the file that SHOTS names, as RGBA.

local file = assert(io.open(os.getenv("SHOTS"), "wb"))

-- LÖVE's own handler would show the error in the window, and wait.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

return function(draw)
  love.graphics.origin()
  draw()
  love.graphics.captureScreenshot(function(shot) file:write(shot:getString()) file:flush() end)
  love.graphics.present()
end
