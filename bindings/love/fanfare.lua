-- Fanfare, the moment engine for games, in LÖVE 11. Keep the C library beside this file.
-- Licensed under MIT or Apache-2.0.

local ffi = require("ffi")
local graphics = love.graphics

-- Generated from the C declarations by `cargo xtask generate`, down to the next rule. ------------
ffi.cdef([[
typedef uint32_t FanfareEventKind; enum { FANFARE_EVENT_KIND_OTHER = 0, FANFARE_EVENT_KIND_DECISION = 1, FANFARE_EVENT_KIND_MARKER = 2, FANFARE_EVENT_KIND_SOUND = 3, FANFARE_EVENT_KIND_HAPTIC = 4, FANFARE_EVENT_KIND_DUCK = 5, FANFARE_EVENT_KIND_SILENCE = 6, FANFARE_EVENT_KIND_ACTION = 7, FANFARE_EVENT_KIND_ENDED = 8, FANFARE_EVENT_KIND_ANNOUNCE = 9, FANFARE_EVENT_KIND_SETTINGS = 10, FANFARE_EVENT_KIND_REJECTED = 11, FANFARE_EVENT_KIND_FRAME = 12, FANFARE_EVENT_KIND_LEFT = 13 };
typedef uint32_t FanfareBlend; enum { FANFARE_BLEND_OVER = 0, FANFARE_BLEND_SCREEN = 1 };
typedef uint32_t FanfarePlane; enum { FANFARE_PLANE_BEHIND = 0, FANFARE_PLANE_FRONT = 1 };
typedef struct Fanfare Fanfare;
typedef struct FanfareSound FanfareSound;
typedef struct { double at; double duration; double strength; double sharpness; } FanfarePulse;
typedef struct { FanfareEventKind kind; bool is_stale; double at; int64_t play; char const* text; char const* form; char const* reason; char const* how; double gain; double duration; FanfarePulse const* const* pulses; size_t pulse_count; char const* json; int64_t index; } FanfareEvent;
typedef struct { char const* name; double x; double y; double scale_x; double scale_y; double rotate; double opacity; double flash; double red; double green; double blue; } FanfareTarget;
typedef struct { double camera_x; double camera_y; double camera_rotate; double camera_zoom; double time_scale; double game_time; double game_delta; FanfareTarget const* const* targets; size_t target_count; } FanfareFeedback;
typedef struct { char const* action; char const* label; double x; double y; double width; double height; } FanfareButton;
typedef struct { int64_t play; char const* name; double value; } FanfareCurve;
typedef struct { bool is_empty; double next_wake; double stage_x; double stage_y; double stage_scale; char const* const* actions; size_t action_count; FanfareButton const* const* buttons; size_t button_count; FanfareCurve const* const* curves; size_t curve_count; } FanfareFrame;
typedef struct { uint32_t x; uint32_t y; uint32_t width; uint32_t height; uint8_t const* pixels; } FanfareUpdate;
typedef struct { float x; float y; float u; float v; uint8_t red; uint8_t green; uint8_t blue; uint8_t alpha; } FanfareVertex;
typedef struct { uint32_t first_index; uint32_t index_count; FanfareBlend blend; FanfarePlane plane; bool is_smooth; } FanfareBatch;
typedef struct { uint32_t atlas_width; uint32_t atlas_height; FanfareUpdate const* const* updates; size_t update_count; FanfareVertex const* vertices; size_t vertex_count; uint32_t const* indices; size_t index_count; FanfareBatch const* const* batches; size_t batch_count; } FanfareMesh;
uint32_t fanfare_version();
char const* fanfare_error();
Fanfare* fanfare_open(char const*, char const*);
Fanfare* fanfare_open_bundle(uint8_t const*, size_t, char const*);
void fanfare_close(Fanfare*);
int64_t fanfare_input(Fanfare*, double, char const*);
bool fanfare_tick(Fanfare*, double);
uint8_t const* fanfare_save(Fanfare*, size_t*);
bool fanfare_restore(Fanfare*, uint8_t const*, size_t);
FanfareEvent const* fanfare_poll(Fanfare*);
FanfareFeedback const* fanfare_feedback(Fanfare*);
FanfareTarget const* fanfare_target(Fanfare*, char const*);
FanfareFrame const* fanfare_frame(Fanfare*);
FanfareMesh const* fanfare_mesh(Fanfare*, uint32_t, uint32_t);
bool fanfare_forget_atlas(Fanfare*);
uint8_t const* fanfare_paint(Fanfare*, uint32_t, uint32_t, uint32_t);
bool fanfare_set_plane(Fanfare*, uint32_t);
bool fanfare_set_image(Fanfare*, char const*, uint8_t const*, uint32_t, uint32_t);
FanfareSound* fanfare_sound_open(Fanfare*, uint32_t);
bool fanfare_sound_fill(FanfareSound*, float*, size_t);
void fanfare_sound_close(FanfareSound*);
]])
local VERSION = 2
local EVENTS = {
  "other", "decision", "marker", "sound", "haptic", "duck", "silence", "action", "ended", "announce",
  "settings", "rejected", "frame", "left",
}
-- ------------------------------------------------------------------------------------------------

local function loadLibrary(module)
  local file = ({ Windows = "fanfare_c.dll", OSX = "libfanfare_c.dylib" })[ffi.os] or "libfanfare_c.so"
  local game, folder = love.filesystem.getSource(), module:gsub("[^./]*$", ""):gsub("%.", "/")
  -- A library cannot be loaded from inside a .love file, so there it lies beside that.
  for _, place in ipairs({ game .. "/" .. folder, love.filesystem.getSourceBaseDirectory() .. "/" }) do
    local found = io.open(place .. file)
    if found then
      found:close()
      return ffi.load(place .. file)
    end
  end
  return ffi.load(file)
end

local C = loadLibrary(...)
assert(C.fanfare_version() >= VERSION, "Fanfare's C library is older than fanfare.lua: use both from one package")

-- Raises the library's fault at the line of the game that called, `depth` calls away.
local function check(result, depth)
  if result == nil or result == false then error(ffi.string(C.fanfare_error()), 2 + (depth or 1)) end
  return result
end

local function quote(text)
  return '"' .. text:gsub('[%c"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
end

-- A table is a list if it has a first item, and so is an empty one inside a fact's data.
local function encode(value, name, depth)
  local kind = type(value)
  if kind == "string" then return quote(value) end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" and math.abs(value) < math.huge then return ("%.17g"):format(value) end
  if kind ~= "table" then
    error(("`%s` is %s: pass text, a finite number, a boolean or a table"):format(name, tostring(value)), 0)
  end
  if depth > 32 then error(("`%s` is over 32 tables deep: pass one that does not hold itself"):format(name), 0) end
  local isList, parts = value[1] ~= nil or (depth > 1 and next(value) == nil), {}
  for key, item in pairs(value) do
    if isList and type(key) == "number" and key % 1 == 0 and key >= 1 and (key == 1 or value[key - 1] ~= nil) then
      parts[key] = encode(item, name, depth + 1)
    elseif not isList and type(key) == "string" then
      parts[#parts + 1] = quote(key) .. ":" .. encode(item, key, depth + 1)
    else
      error(("`%s` has the key %s: pass a list with no gaps, or a table of names"):format(name, tostring(key)), 0)
    end
  end
  return (isList and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

-- Colour has an attribute of its own, as LÖVE would convert VertexColor in a gamma-correct game.
local VERTEX = { { "VertexPosition", "float", 2 }, { "VertexTexCoord", "float", 2 }, { "Tint", "byte", 4 } }
local MESH_SHADER = [[
  varying vec4 tint;
  varying LOVE_HIGHP_OR_MEDIUMP vec2 uv;
  #ifdef VERTEX
    attribute vec4 Tint;
    vec4 position(mat4 transform, vec4 point) { tint = Tint; uv = VertexTexCoord.xy; return transform * point; }
  #else
    vec4 effect(vec4 color, Image atlas, vec2 coarse, vec2 pixel) { return Texel(atlas, uv) * tint; }
  #endif
]]
local TARGET_SHADER = [[
  uniform vec4 flash;
  uniform float opacity;
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec4 own = Texel(image, uv) * color;
    return vec4(gammaCorrectColor(mix(unGammaCorrectColor(own.rgb), flash.rgb, flash.a)), own.a * opacity);
  }
]]

-- Moments blend in sRGB. A gamma-correct game has OpenGL blend in linear light, which LÖVE cannot undo.
local function linearBlendingSwitch()
  if not graphics.isGammaCorrect() then return function() end end
  local FRAMEBUFFER_SRGB = 0x8DB9
  ffi.cdef([[void *fanfare_gl_function(const char *) asm("SDL_GL_GetProcAddress");]])
  local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C
  local function gl(name) return ffi.cast("uint8_t (__stdcall *)(uint32_t)", sdl.fanfare_gl_function(name)) end
  local enable, disable, isEnabled, wasEnabled = gl("glEnable"), gl("glDisable"), gl("glIsEnabled"), false
  return function(isAllowed)
    graphics.flushBatch()
    if not isAllowed then wasEnabled = isEnabled(FRAMEBUFFER_SRGB) ~= 0 end
    if wasEnabled then (isAllowed and enable or disable)(FRAMEBUFFER_SRGB) end
  end
end

-- Eight buffers hold 64 ms, which lasts through a frame at 20 a second.
local SAMPLE_RATE, BUFFERS, BUFFER_FRAMES = 48000, 8, 384

local Stage = {}
Stage.__index = Stage

--- Opens a pack: a bundle or a folder of the game's, or a built-in name. Call it in `love.load`.
-- `viewer` names the player whose phone this is. Leave it out for a shared stage or one player.
local function open(pack, viewer)
  local info = love.filesystem.getInfo(pack)
  local handle
  if info and info.type == "file" then
    local bundle = assert(love.filesystem.read(pack))
    handle = C.fanfare_open_bundle(bundle, #bundle, viewer)
  else
    handle = C.fanfare_open(info and love.filesystem.getRealDirectory(pack) .. "/" .. pack or pack, viewer)
  end
  local self = setmetatable({ now = 0, listeners = {}, focus = 0 }, Stage)
  self.handle = ffi.gc(check(handle), C.fanfare_close)
  self.meshShader, self.targetShader = graphics.newShader(MESH_SHADER), graphics.newShader(TARGET_SHADER)
  self.allowLinearBlending = linearBlendingSwitch()
  if love.audio and love.sound then
    self.sound = ffi.gc(check(C.fanfare_sound_open(self.handle, SAMPLE_RATE)), C.fanfare_sound_close)
    self.source = love.audio.newQueueableSource(SAMPLE_RATE, 16, 2, BUFFERS)
    self.floats = ffi.new("float[?]", BUFFER_FRAMES * 2)
    self.block = love.sound.newSoundData(BUFFER_FRAMES, SAMPLE_RATE, 16, 2)
  end
  self:update(0)
  return self
end

--- Frees the stage at once, without waiting for the collector.
function Stage:close()
  if self.handle then C.fanfare_close(ffi.gc(self.handle, nil)) end
  if self.sound then
    self.source:stop()
    C.fanfare_sound_close(ffi.gc(self.sound, nil))
  end
  self.handle, self.sound, self.mesh = nil, nil, nil
end

--- Gives any input, such as `stage:input("settings", { muted = true })`. A fact's returns its play number.
function Stage:input(name, fields)
  local input = { ["do"] = name }
  for key, value in pairs(fields or {}) do input[key] = value end
  local play = tonumber(C.fanfare_input(self.handle, self.now, encode(input, name, 0)))
  self.mesh = nil
  check(play >= 0)
  return play
end

--- Says what happened. A fact with an `id` is presented only once.
function Stage:send(kind, data, id)
  return self:input("fact", { kind = kind, data = data or {}, id = id })
end

--- Calls `listener` with each event of that kind, from `update`.
function Stage:on(kind, listener)
  local known = table.concat(EVENTS, " ")
  if not (" " .. known .. " "):find(" " .. kind .. " ", 1, true) then
    error(("there is no event `%s`: choose from %s"):format(kind, known), 2)
  end
  self.listeners[kind] = self.listeners[kind] or {}
  table.insert(self.listeners[kind], listener)
end

local function readEvent(raw, kind)
  local event = { kind = kind, at = raw.at, play = tonumber(raw.play), gain = raw.gain, duration = raw.duration }
  for _, field in ipairs({ "text", "form", "reason", "how", "json" }) do event[field] = ffi.string(raw[field]) end
  event.index, event.pulses = raw.index >= 0 and tonumber(raw.index) or nil, {}
  for i = 1, tonumber(raw.pulse_count) do
    local pulse = raw.pulses[i - 1]
    event.pulses[i] = {
      at = pulse.at, duration = pulse.duration, strength = pulse.strength, sharpness = pulse.sharpness,
    }
  end
  return event
end

local function raiseEvents(self)
  while self.handle do
    local raw = C.fanfare_poll(self.handle)
    if raw == nil then return end
    local kind = EVENTS[raw.kind + 1]
    if self.listeners[kind] and not raw.is_stale then
      local event = readEvent(raw, kind)
      for _, listener in ipairs(self.listeners[kind]) do listener(event) end
    end
  end
end

local function queueSound(self)
  local samples = ffi.cast("int16_t *", self.block:getPointer())
  for _ = 1, self.source:getFreeBufferCount() do
    C.fanfare_sound_fill(self.sound, self.floats, BUFFER_FRAMES)
    for i = 0, BUFFER_FRAMES * 2 - 1 do samples[i] = math.max(-1, math.min(self.floats[i], 1)) * 32767 end
    self.source:queue(self.block)
  end
  self.source:play()
end

--- Moves time on by real seconds, and returns the game's: the same, less hit stops and slow motion.
function Stage:update(dt)
  if not (dt >= 0 and dt < math.huge) then error("`dt` is " .. dt .. ": pass the seconds since the last frame", 2) end
  local width, height = graphics.getDimensions()
  if width ~= self.width or height ~= self.height then
    local left, top, safeWidth, safeHeight = love.window.getSafeArea()
    local safe = { left = left, top = top, right = width - left - safeWidth, bottom = height - top - safeHeight }
    self:input("viewport", { width = width, height = height, safe = safe })
    self.width, self.height = width, height
  end
  self.now, self.mesh = self.now + dt * 1000, nil
  check(C.fanfare_tick(self.handle, self.now))
  local gameSeconds = check(C.fanfare_feedback(self.handle)).game_delta / 1000
  raiseEvents(self)
  if self.sound then queueSound(self) end
  return gameSeconds
end

--- Converts a point of the window to stage units, for a fact or an anchor.
function Stage:toStage(x, y)
  local frame = check(C.fanfare_frame(self.handle))
  return (x - frame.stage_x) / frame.stage_scale, (y - frame.stage_y) / frame.stage_scale
end

--- Says where the game's camera looks, unshaken, for layers in the world: the point in the middle of
-- the window, in the units of LÖVE's drawing at a zoom of 1, and degrees clockwise.
function Stage:setCamera(x, y, zoom, rotate)
  local unit = 1 / check(C.fanfare_frame(self.handle)).stage_scale
  self:input("camera", { x = x, y = y, zoom = zoom, rotate = rotate, unit = unit })
end

--- The value of the newest moment's curve of that name, or nil while none has it.
function Stage:curve(name)
  local frame, play, value = check(C.fanfare_frame(self.handle)), 0, nil
  for i = 0, tonumber(frame.curve_count) - 1 do
    local curve = frame.curves[i]
    if curve.play > play and ffi.string(curve.name) == name then play, value = curve.play, curve.value end
  end
  return value
end

--- How the game's camera is moved now: x and y in stage units, degrees clockwise, and zoom.
function Stage:camera()
  local feedback = check(C.fanfare_feedback(self.handle))
  return feedback.camera_x, feedback.camera_y, feedback.camera_rotate, feedback.camera_zoom
end

--- What the moments ask of one of the game's objects. It is at rest if none drives it.
function Stage:target(name)
  local raw = check(C.fanfare_target(self.handle, name))
  return {
    x = raw.x, y = raw.y, scaleX = raw.scale_x, scaleY = raw.scale_y, rotate = raw.rotate,
    opacity = raw.opacity, flash = raw.flash, color = { raw.red, raw.green, raw.blue },
  }
end

--- Shakes all that is drawn until `love.graphics.pop()`. Call it before the game's own camera.
function Stage:pushCamera()
  local x, y, rotate, zoom = self:camera()
  local frame = C.fanfare_frame(self.handle)
  local scale, isPortrait = frame.stage_scale, self.height > self.width
  local centerX = frame.stage_x + (isPortrait and 540 or 960) * scale
  local centerY = frame.stage_y + (isPortrait and 960 or 540) * scale
  graphics.push()
  graphics.translate(centerX, centerY)
  graphics.rotate(-math.rad(rotate))
  graphics.scale(zoom)
  graphics.translate(-centerX - x * scale, -centerY - y * scale)
end

--- Moves, squashes, fades and flashes all that is drawn until `love.graphics.pop()`, about x and y.
function Stage:pushTarget(name, x, y)
  local target, scale = self:target(name), C.fanfare_frame(self.handle).stage_scale
  local windowX, windowY = graphics.transformPoint(x, y)
  graphics.push("all")
  graphics.translate(graphics.inverseTransformPoint(windowX + target.x * scale, windowY + target.y * scale))
  graphics.rotate(math.rad(target.rotate))
  graphics.scale(target.scaleX, target.scaleY)
  graphics.translate(-x, -y)
  if target.flash > 0 or target.opacity < 1 then
    target.color[4] = target.flash
    self.targetShader:send("flash", target.color)
    self.targetShader:send("opacity", target.opacity)
    graphics.setShader(self.targetShader)
  end
end

local function updateAtlas(self, mesh)
  if not self.atlas then
    self.atlasPixels = love.image.newImageData(mesh.atlas_width, mesh.atlas_height)
    self.atlas = graphics.newImage(self.atlasPixels, { linear = true })
  end
  for i = 0, tonumber(mesh.update_count) - 1 do
    local update = mesh.updates[i]
    local tile = love.image.newImageData(update.width, update.height)
    ffi.copy(tile:getPointer(), update.pixels, tile:getSize())
    self.atlas:replacePixels(tile, 1, 1, update.x, update.y, false)
    -- LÖVE makes the texture again from these when the window's mode changes.
    self.atlasPixels:paste(tile, update.x, update.y, 0, 0, update.width, update.height)
    tile:release()
  end
end

local function updateTriangles(self, mesh)
  local vertices, indices = tonumber(mesh.vertex_count), tonumber(mesh.index_count)
  if indices == 0 then return end
  if not self.triangles or self.triangles:getVertexCount() < vertices or self.bytes:getSize() < indices * 4 then
    self.triangles = graphics.newMesh(VERTEX, vertices * 2, "triangles", "stream")
    self.triangles:setTexture(self.atlas)
    self.bytes = love.data.newByteData(math.max(vertices * 20, indices * 4) * 2)
  end
  ffi.copy(self.bytes:getPointer(), mesh.vertices, vertices * 20)
  self.triangles:setVertices(self.bytes, 1, vertices)
  ffi.copy(self.bytes:getPointer(), mesh.indices, indices * 4)
  self.triangles:setVertexMap(self.bytes, "uint32", indices)
end

-- The buttons, back to front, in the window's units.
local function buttons(self)
  local frame, list = check(C.fanfare_frame(self.handle), 2), {}
  for i = 1, tonumber(frame.button_count) do
    local button, scale = frame.buttons[i - 1], frame.stage_scale
    list[i] = {
      action = ffi.string(button.action), x = frame.stage_x + button.x * scale, y = frame.stage_y + button.y * scale,
      width = button.width * scale, height = button.height * scale,
    }
  end
  return list, frame.action_count > 0 and ffi.string(frame.actions[0]) or nil
end

local function drawFocus(self, target)
  local button = self.focus > 0 and buttons(self)[self.focus]
  if not button then return end
  local gap, width, height = button.height * 0.08, target.getDimensions(target)
  graphics.translate(width / 2, height / 2)
  graphics.scale(math.min(width / self.width, height / self.height))
  graphics.translate(button.x - self.width / 2 - gap, button.y - self.height / 2 - gap)
  for shade = 0, 1 do
    graphics.setColor(shade, shade, shade)
    graphics.setLineWidth(math.max(2, gap / 2) * (2 - shade))
    graphics.rectangle("line", 0, 0, button.width + 2 * gap, button.height + 2 * gap, 4 * gap)
  end
end

--- Draws the moments on the screen or the active canvas: all, or the plane "behind" or "front" of the HUD.
function Stage:draw(plane)
  if plane ~= nil and plane ~= "behind" and plane ~= "front" then
    error(('there is no plane `%s`: pass "behind", "front" or nothing'):format(tostring(plane)), 2)
  end
  local target = graphics.getCanvas() or graphics
  local width, height = target.getPixelDimensions(target)
  if width == 0 or height == 0 then return end
  if not self.mesh or width ~= self.meshWidth or height ~= self.meshHeight then
    self.mesh, self.meshWidth, self.meshHeight = check(C.fanfare_mesh(self.handle, width, height)), width, height
    updateAtlas(self, self.mesh)
    updateTriangles(self, self.mesh)
  end
  graphics.push("all")
  graphics.origin()
  graphics.setShader(self.meshShader)
  self.allowLinearBlending(false)
  for i = 0, tonumber(self.mesh.batch_count) - 1 do
    local batch = self.mesh.batches[i]
    if batch.index_count > 0 and plane ~= (batch.plane == C.FANFARE_PLANE_BEHIND and "front" or "behind") then
      graphics.setBlendMode(batch.blend == C.FANFARE_BLEND_SCREEN and "screen" or "alpha", "premultiplied")
      self.atlas:setFilter(batch.is_smooth and "linear" or "nearest")
      self.triangles:setDrawRange(batch.first_index + 1, batch.index_count)
      graphics.draw(self.triangles, 0, 0, 0, target.getWidth(target) / width, target.getHeight(target) / height)
    end
  end
  self.allowLinearBlending(true)
  graphics.setShader()
  graphics.setBlendMode("alpha")
  if plane ~= "behind" then drawFocus(self, target) end
  graphics.pop()
end

local function actionAt(self, x, y)
  local list = buttons(self)
  for i = #list, 1, -1 do
    local left, top = x - list[i].x, y - list[i].y
    if left >= 0 and left < list[i].width and top >= 0 and top < list[i].height then return list[i].action end
  end
end

--- Returns true if the press is on a button, so that the game should ignore it. Any other skips when held.
function Stage:mousepressed(x, y, button)
  if (button or 1) ~= 1 then return false end
  self.pressed, self.focus = actionAt(self, x, y), 0
  if not self.pressed then self:input("press") end
  return self.pressed ~= nil
end

function Stage:mousereleased(x, y, button)
  if (button or 1) ~= 1 then return end
  if self.pressed and self.pressed == actionAt(self, x, y) then self:input("activate", { action = self.pressed }) end
  self.pressed = nil
  self:input("release")
end

local CONFIRM = { ["return"] = true, kpenter = true, space = true }
local STEP = { tab = 1, right = 1, down = 1, left = -1, up = -1 }
local KEY_OF = { a = "return", dpright = "right", dpdown = "down", dpleft = "left", dpup = "up" }

--- Enter and Space choose an action, or skip when held. Tab and the arrows move a focus ring.
-- Returns true if the key chose one, so that the game should ignore it.
function Stage:keypressed(key)
  local list, action = buttons(self)
  if STEP[key] and #list > 0 then
    self.focus = self.focus == 0 and 1 or (self.focus + STEP[key] - 1) % #list + 1
  elseif CONFIRM[key] and action then
    local focused = list[self.focus] or list[1]
    self:input("activate", { action = focused and focused.action or action })
    self.focus = 0
    return true
  elseif CONFIRM[key] then
    self:input("press")
  end
  return false
end

function Stage:keyreleased(key)
  if CONFIRM[key] then self:input("release") end
end

function Stage:gamepadpressed(_, button) return self:keypressed(KEY_OF[button]) end

function Stage:gamepadreleased(_, button) self:keyreleased(KEY_OF[button]) end

--- Shows an ImageData wherever a moment draws the slot `name`. With none, it empties the slot.
function Stage:setImage(name, pixels)
  if pixels and pixels:getFormat() ~= "rgba8" then
    error(("the image is %s: pass an ImageData of rgba8"):format(pixels:getFormat()), 2)
  end
  local width, height = 0, 0
  if pixels then width, height = pixels:getDimensions() end
  self.mesh = nil
  check(C.fanfare_set_image(self.handle, name, pixels and pixels:getPointer(), width, height))
end

--- What the engine remembers, as a string to keep with the saved game.
function Stage:save()
  local size = ffi.new("size_t[1]")
  return ffi.string(check(C.fanfare_save(self.handle, size)), size[0])
end

function Stage:restore(memory)
  check(C.fanfare_restore(self.handle, memory, #memory))
end

return { open = open }
