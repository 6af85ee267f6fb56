function love.conf(t)
  t.window.title = "Fanfare"
  t.window.width, t.window.height = 960, 540
  t.window.resizable, t.window.highdpi = true, true
end
