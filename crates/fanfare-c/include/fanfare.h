// Fanfare, the moment engine for games. Generated from the Rust source by `cargo xtask generate`.
//
// - Text is UTF-8 and ends in a NUL. Times are milliseconds, on any clock that the game likes.
// - A call that fails returns NULL, false or -1, and fanfare_error() says why. NULL for a
//   pointer is such a failure, unless the function says otherwise.
// - Arguments are copied. What a function returns belongs to the handle, and lasts until that
//   function is next called on it, or it is closed.
// - A handle may move between threads, but only one may use it at a time.
// - Later versions may add functions, kinds of event, and fields at the end of any struct.

#ifndef FANFARE_H
#define FANFARE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rises by one whenever this header gains a function, a field or a kind of event.
#define FANFARE_VERSION 2

// For `fanfare_paint`: colour is multiplied by alpha. Blend with one and one-minus-source-alpha.
#define FANFARE_PREMULTIPLIED 0

// For `fanfare_paint`: colour is apart from alpha, as in PNG. It costs a copy.
#define FANFARE_STRAIGHT 1

// For `fanfare_set_plane`: the plane behind the HUD, and the front one over it.
#define FANFARE_BOTH_PLANES 2

// What happened. Ignore a kind that you do not know.
enum FanfareEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A kind that only `json` describes.
    FANFARE_EVENT_KIND_OTHER = 0,
    // The arbiter judged a fact. `text` is the moment, if it reached one.
    FANFARE_EVENT_KIND_DECISION = 1,
    // The beat or marker `text` was passed.
    FANFARE_EVENT_KIND_MARKER = 2,
    // The sound `text` starts, at `gain`. A `FanfareSound` plays it unasked.
    FANFARE_EVENT_KIND_SOUND = 3,
    // Vibrate in the pattern of `pulses`, named `text`.
    FANFARE_EVENT_KIND_HAPTIC = 4,
    // Lower the game's music to `gain`, for `duration`.
    FANFARE_EVENT_KIND_DUCK = 5,
    // Stop the sounds, haptics and duck of `play`; with no play, all sound.
    FANFARE_EVENT_KIND_SILENCE = 6,
    // The player chose the action `text`.
    FANFARE_EVENT_KIND_ACTION = 7,
    // The live moment `text` is over.
    FANFARE_EVENT_KIND_ENDED = 8,
    // Tell a screen reader `text`.
    FANFARE_EVENT_KIND_ANNOUNCE = 9,
    // The settings changed.
    FANFARE_EVENT_KIND_SETTINGS = 10,
    // A fact had the fault `text`.
    FANFARE_EVENT_KIND_REJECTED = 11,
    // The answer to `look`. `text` is the frame's digest.
    FANFARE_EVENT_KIND_FRAME = 12,
    // The moment `text` has left the stage.
    FANFARE_EVENT_KIND_LEFT = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum FanfareEventKind FanfareEventKind;
#else
typedef uint32_t FanfareEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a batch is laid on what is there. Blend the stored sRGB numbers, and not linear light.
enum FanfareBlend
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // One, and one minus source alpha.
    FANFARE_BLEND_OVER = 0,
    // One, and one minus source colour.
    FANFARE_BLEND_SCREEN = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum FanfareBlend FanfareBlend;
#else
typedef uint32_t FanfareBlend;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a batch belongs in the game's picture.
enum FanfarePlane
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Over the game's world, and behind its HUD.
    FANFARE_PLANE_BEHIND = 0,
    // Over everything.
    FANFARE_PLANE_FRONT = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum FanfarePlane FanfarePlane;
#else
typedef uint32_t FanfarePlane;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One screen's engine and painter.
typedef struct Fanfare Fanfare;

// The sound of a `Fanfare`, for the audio thread. The two can be closed in either order.
typedef struct FanfareSound FanfareSound;

// One pulse of a vibration.
typedef struct FanfarePulse {
    // From the start of the pattern.
    double at;
    // How long it lasts.
    double duration;
    // From 0 to 1.
    double strength;
    // From a dull rumble at 0 to a crisp tap at 1.
    double sharpness;
} FanfarePulse;

// Something that happened. A field that its kind does not use is zero or "".
typedef struct FanfareEvent {
    // What happened.
    FanfareEventKind kind;
    // It is a sound, haptic or duck that came too late to play, as after a stall.
    bool is_stale;
    // When it was due, which may be before it was polled.
    double at;
    // The number that sending its fact returned, or 0 if it is about no fact.
    int64_t play;
    // Its name or its words.
    const char *text;
    // Of a decision: "live", "still", "badge", "held", "queued", "merged" or "dropped".
    const char *form;
    // Of a decision: why, such as "earned" or "duplicate".
    const char *reason;
    // Of an ending: "finished", "skipped", "superseded" or "cancelled".
    const char *how;
    // A factor for a volume.
    double gain;
    // Of a duck, or of a moment that plays live.
    double duration;
    // The pattern of a haptic.
    const struct FanfarePulse *const *pulses;
    // The length of `pulses`.
    size_t pulse_count;
    // The whole event, as `fanfare trace --json` prints it.
    const char *json;
    // Of a `[[marker]]`: which copy it is, from 0. Otherwise -1.
    int64_t index;
} FanfareEvent;

// What to lay over the pose that the game gives one of its objects.
typedef struct FanfareTarget {
    // What the game calls it.
    const char *name;
    // Stage units to the right.
    double x;
    // Stage units down.
    double y;
    // A factor on its width.
    double scale_x;
    // A factor on its height.
    double scale_y;
    // Degrees clockwise.
    double rotate;
    // A factor on its alpha.
    double opacity;
    // How far to mix it toward the colour below, from 0 to 1.
    double flash;
    // Of the flash, in sRGB from 0 to 1.
    double red;
    // Of the flash.
    double green;
    // Of the flash.
    double blue;
} FanfareTarget;

// The one answer of every moment on show, at the latest time that the engine was given.
typedef struct FanfareFeedback {
    // Stage units that the camera moves to the right. The picture goes the other way.
    double camera_x;
    // Stage units that it moves down.
    double camera_y;
    // Degrees that it turns clockwise.
    double camera_rotate;
    // A factor: above 1 is closer.
    double camera_zoom;
    // The speed of the game's clock at this instant, from 0 in a hit stop to 1.
    double time_scale;
    // A clock that loses what hit stops and slow motion take, and never goes back.
    double game_time;
    // How far that clock moved between the last two ticks: step the game by this.
    double game_delta;
    // The objects that the moments on show name, in the order of their names.
    const struct FanfareTarget *const *targets;
    // The length of `targets`.
    size_t target_count;
} FanfareFeedback;

// An action on offer, and where it is drawn, in stage units.
typedef struct FanfareButton {
    // What to `activate`.
    const char *action;
    // The words on it.
    const char *label;
    // Its left edge.
    double x;
    // Its top edge.
    double y;
    // Its width.
    double width;
    // Its height.
    double height;
} FanfareButton;

// A named value that a moment animates, for the game to apply to its own objects.
typedef struct FanfareCurve {
    // The number that sending the fact returned.
    int64_t play;
    // Its name in the pack.
    const char *name;
    // Its value now.
    double value;
} FanfareCurve;

// The stage, at the latest time that the engine was given.
typedef struct FanfareFrame {
    // Nothing is drawn, so painting can be skipped.
    bool is_empty;
    // When the engine next needs a tick: now while the picture moves, and INFINITY when
    // nothing will change until the next input.
    double next_wake;
    // The stage's left edge, in the viewport's units.
    double stage_x;
    // The stage's top edge, in the viewport's units.
    double stage_y;
    // The length of one stage unit. A pointer at `x` is at `(x - stage_x) / stage_scale`.
    double stage_scale;
    // Each action on offer, also one that has no button.
    const char *const *actions;
    // The length of `actions`.
    size_t action_count;
    // The buttons that are drawn, back to front.
    const struct FanfareButton *const *buttons;
    // The length of `buttons`.
    size_t button_count;
    // The curves of every moment on show.
    const struct FanfareCurve *const *curves;
    // The length of `curves`.
    size_t curve_count;
} FanfareFrame;

// New pixels for a rectangle of the atlas.
typedef struct FanfareUpdate {
    // Its left edge.
    uint32_t x;
    // Its top edge.
    uint32_t y;
    // Its width.
    uint32_t width;
    // Its height.
    uint32_t height;
    // Premultiplied RGBA, top row first, with no gap between rows.
    const uint8_t *pixels;
} FanfareUpdate;

// A corner of a triangle. It will always be these 20 bytes.
typedef struct FanfareVertex {
    // In pixels, from the left.
    float x;
    // In pixels, from the top.
    float y;
    // Across the atlas, from 0 to 1.
    float u;
    // Down the atlas, from 0 to 1.
    float v;
    // Red, premultiplied. The colour multiplies the texel.
    uint8_t red;
    // Green, premultiplied.
    uint8_t green;
    // Blue, premultiplied.
    uint8_t blue;
    // Alpha. At 0, the colour is light that adds to the game.
    uint8_t alpha;
} FanfareVertex;

// One draw call.
typedef struct FanfareBatch {
    // Where its triangles start among the indices.
    uint32_t first_index;
    // Three for each triangle.
    uint32_t index_count;
    // How it is laid on.
    FanfareBlend blend;
    // Which side of the game's HUD it is on.
    FanfarePlane plane;
    // Filter the atlas linearly. If false, take the nearest texel.
    bool is_smooth;
} FanfareBatch;

// A frame as textured triangles. Apply every update, then draw each batch, both in order.
typedef struct FanfareMesh {
    // The width of the one texture, which never changes. It is RGBA8, and not an sRGB format.
    uint32_t atlas_width;
    // The height of that texture.
    uint32_t atlas_height;
    // What has changed in the atlas since the last mesh. Later meshes rely on these too.
    const struct FanfareUpdate *const *updates;
    // The length of `updates`.
    size_t update_count;
    // The corners of every batch.
    const struct FanfareVertex *vertices;
    // The length of `vertices`.
    size_t vertex_count;
    // Three for each triangle, which may wind either way.
    const uint32_t *indices;
    // The length of `indices`.
    size_t index_count;
    // The draw calls, back to front.
    const struct FanfareBatch *const *batches;
    // The length of `batches`.
    size_t batch_count;
} FanfareMesh;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's own `FANFARE_VERSION`. A game can use one that is at least its header's.
uint32_t fanfare_version(void);

// Why the last call that failed on this thread did so, or "" if none has. It lasts until the next
// failure on this thread.
const char *fanfare_error(void);

// Opens a pack: a folder, a bundle file or a built-in name. Call it while the game loads.
//
// `viewer` names the player whose phone this is. It is NULL for a shared stage or one player.
struct Fanfare *fanfare_open(const char *pack, const char *viewer);

// As `fanfare_open`, from the bytes of a bundle that `fanfare build` wrote.
struct Fanfare *fanfare_open_bundle(const uint8_t *bundle, size_t size, const char *viewer);

// Frees a handle, and all that it returned but its sound. NULL does nothing.
void fanfare_close(struct Fanfare *fanfare);

// Gives one input, written as a line of a script, such as `{"do": "skip"}`.
//
// Returns the play number of a fact, from 1; 0 for any other input; or -1 for a fault. A fact
// that the pack does not allow is a fault, and a `rejected` event too.
int64_t fanfare_input(struct Fanfare *fanfare, double now, const char *json);

// Moves time on, and does all that is due until then. Call it once for each of the game's frames.
bool fanfare_tick(struct Fanfare *fanfare, double now);

// What the engine remembers, as `*size` bytes to keep with the saved game.
const uint8_t *fanfare_save(struct Fanfare *fanfare, size_t *size);

// Replaces what the engine remembers with bytes from `fanfare_save`. Damaged ones change nothing.
bool fanfare_restore(struct Fanfare *fanfare, const uint8_t *memory, size_t size);

// Takes the oldest event that is waiting, or NULL if there is none. None is dropped: poll them all.
const struct FanfareEvent *fanfare_poll(struct Fanfare *fanfare);

// What the game's camera, clock and objects do now. It draws nothing.
const struct FanfareFeedback *fanfare_feedback(struct Fanfare *fanfare);

// What one of the game's objects does now. One that no moment names is at rest.
const struct FanfareTarget *fanfare_target(struct Fanfare *fanfare, const char *name);

// The buttons and curves that are on the stage now.
const struct FanfareFrame *fanfare_frame(struct Fanfare *fanfare);

// The stage as it is now, as triangles for a target of `width` by `height` pixels. The viewport is
// scaled to fit. Apply the updates of every mesh that you ask for, also one that you do not draw.
const struct FanfareMesh *fanfare_mesh(struct Fanfare *fanfare, uint32_t width, uint32_t height);

// Makes the next mesh send all of the atlas that it needs again, as after a lost device.
bool fanfare_forget_atlas(struct Fanfare *fanfare);

// Paints the stage as it is now: `height` rows of `width` sRGB pixels, top first, each of red,
// green, blue and alpha bytes. The viewport is scaled to fit.
//
// `alpha` is `FANFARE_PREMULTIPLIED` or `FANFARE_STRAIGHT`.
const uint8_t *fanfare_paint(struct Fanfare *fanfare,
                             uint32_t width,
                             uint32_t height,
                             uint32_t alpha);

// Makes `fanfare_paint` paint only one `FanfarePlane`, or `FANFARE_BOTH_PLANES` as it does at first.
bool fanfare_set_plane(struct Fanfare *fanfare,
                       uint32_t plane);

// Shows a picture wherever a moment draws the slot `name`. `rgba` is `width * height * 4` bytes,
// with straight alpha, or NULL to empty the slot.
bool fanfare_set_image(struct Fanfare *fanfare,
                       const char *name,
                       const uint8_t *rgba,
                       uint32_t width,
                       uint32_t height);

// Synthesises the pack's sounds, so call it while the game loads. `sample_rate` is from 8,000 to
// 384,000. If the handle has a sound already, as when the device changes, that one gets no more.
struct FanfareSound *fanfare_sound_open(struct Fanfare *fanfare, uint32_t sample_rate);

// Overwrites `samples` with the next `frames` pairs of floats: left, right, left, and so on.
//
// It never allocates or waits, and may run while another thread uses the `Fanfare`. For that
// reason a failure leaves no text for `fanfare_error`. With a NULL `sound` it writes silence.
bool fanfare_sound_fill(struct FanfareSound *sound, float *samples, size_t frames);

// Frees a sound. Stop the audio device first. NULL does nothing.
void fanfare_sound_close(struct FanfareSound *sound);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FANFARE_H */
