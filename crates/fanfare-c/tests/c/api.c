// Calls every function, rightly and wrongly. Its argument is the test pack's bundle.

#include <assert.h>
#include <fanfare.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAILS(failed, words) assert((failed) && strstr(fanfare_error(), words))

static const char *const SKIP = "{\"do\": \"skip\"}";
static const char *const WIN =
    "{\"do\": \"fact\", \"kind\": \"win\", \"id\": 7, \"data\": {\"name\": \"Ada\", \"art\": \"face\"}}";

static const FanfareEvent *next(Fanfare *fanfare, FanfareEventKind kind) {
    const FanfareEvent *event;
    while ((event = fanfare_poll(fanfare)) && event->kind != kind) {}
    assert(event);
    return event;
}

static Fanfare *open_from_bytes(const char *path) {
    enum { ROOM = 4 << 20 };
    uint8_t *bundle = malloc(ROOM);
    FILE *file = fopen(path, "rb");
    size_t size = fread(bundle, 1, ROOM, file);
    fclose(file);
    FAILS(!fanfare_open_bundle(bundle, 40, NULL), "bundle");
    FAILS(!fanfare_open_bundle(bundle, SIZE_MAX, NULL), "limit");
    Fanfare *fanfare = fanfare_open_bundle(bundle, size, NULL);
    free(bundle);
    return fanfare;
}

static void null_handles_are_refused(void) {
    size_t size;
    float samples[2] = {1, 1};
    assert(!*fanfare_error() && fanfare_version() == FANFARE_VERSION);
    FAILS(!fanfare_open(NULL, NULL), "`pack` is NULL");
    FAILS(fanfare_input(NULL, 0, SKIP) == -1, "`fanfare` is NULL");
    FAILS(!fanfare_open("no-such-pack", NULL), "no pack");
    FAILS(!fanfare_open_bundle(NULL, 9, NULL), "`bundle` is NULL");
    FAILS(!fanfare_tick(NULL, 0), "`fanfare` is NULL");
    assert(!fanfare_poll(NULL) && !fanfare_frame(NULL) && !fanfare_save(NULL, &size));
    assert(!fanfare_paint(NULL, 1, 1, 0) && !fanfare_set_image(NULL, "face", NULL, 0, 0));
    assert(!fanfare_restore(NULL, NULL, 0) && !fanfare_sound_open(NULL, 48000));
    assert(!fanfare_sound_fill(NULL, samples, 1) && samples[0] == 0 && samples[1] == 0);
    fanfare_sound_close(NULL);
    fanfare_close(NULL);
}

static void invalid_arguments_are_refused(Fanfare *fanfare) {
    const uint8_t junk[4] = {1, 2, 3, 4};
    FAILS(fanfare_input(fanfare, 0, NULL) == -1, "`json` is NULL");
    FAILS(fanfare_input(fanfare, 0, "\xff") == -1, "UTF-8");
    FAILS(fanfare_input(fanfare, 0, "{") == -1, "not an input");
    FAILS(fanfare_input(fanfare, 0, "{\"do\": \"skp\"}") == -1, "skip");
    FAILS(fanfare_input(fanfare, NAN, SKIP) == -1, "NaN");
    FAILS(!fanfare_paint(fanfare, 8, 8, 2), "`alpha` is 2");
    FAILS(!fanfare_tick(fanfare, NAN), "NaN");
    assert(fanfare_tick(fanfare, -INFINITY));
    assert(!fanfare_paint(fanfare, 0, 8, 0) && !fanfare_paint(fanfare, UINT32_MAX, UINT32_MAX, 0));
    FAILS(!fanfare_set_image(fanfare, NULL, junk, 1, 1), "`name` is NULL");
    FAILS(!fanfare_set_image(fanfare, "face", junk, UINT32_MAX, UINT32_MAX), "limit");
    assert(!fanfare_set_image(fanfare, "face", junk, 0, 0));
    FAILS(!fanfare_save(fanfare, NULL), "`size` is NULL");
    FAILS(!fanfare_restore(fanfare, junk, sizeof junk), "memory");
    FAILS(!fanfare_restore(fanfare, NULL, 4), "`memory` is NULL");
    FAILS(!fanfare_sound_open(fanfare, 0), "`sample_rate` is 0");
    assert(!fanfare_poll(fanfare));

    const char *nameless = "{\"do\": \"fact\", \"kind\": \"win\", \"data\": {}}";
    FAILS(fanfare_input(fanfare, 0, nameless) == -1, "name");
    assert(!strcmp(next(fanfare, FANFARE_EVENT_KIND_REJECTED)->text, fanfare_error()));
}

static void events_and_curves_have_their_fields(Fanfare *fanfare) {
    assert(fanfare_frame(fanfare)->is_empty && isinf(fanfare_frame(fanfare)->next_wake));
    assert(fanfare_input(fanfare, 0, WIN) == 1);
    const FanfareEvent *event = next(fanfare, FANFARE_EVENT_KIND_DECISION);
    assert(!strcmp(event->text, "win") && event->play == 1 && event->duration == 400);
    assert(!strcmp(event->form, "live") && !strcmp(event->reason, "earned") && !*event->how);
    event = next(fanfare, FANFARE_EVENT_KIND_HAPTIC);
    assert(!event->is_stale && event->pulse_count == 2);
    assert(event->pulses[1]->at == 200 && event->pulses[1]->duration == 60);
    assert(event->pulses[0]->strength == 0.5 && event->pulses[0]->sharpness == 0);

    assert(fanfare_tick(fanfare, 100));
    assert(next(fanfare, FANFARE_EVENT_KIND_MARKER)->at == 100);
    const FanfareFrame *frame = fanfare_frame(fanfare);
    assert(frame->curve_count == 1 && frame->next_wake == 100);
    assert(!strcmp(frame->curves[0]->name, "slide") && frame->curves[0]->value == 25);
}

static void *listen(void *sound) {
    float samples[2 * 400], peak = 0;
    assert(!*fanfare_error());
    assert(!fanfare_sound_fill(sound, NULL, 1) && !fanfare_sound_fill(sound, samples, SIZE_MAX));
    assert(fanfare_sound_fill(sound, samples, 0) && fanfare_sound_fill(sound, samples, 400));
    for (int i = 0; i < 2 * 400; i++) peak = fmaxf(peak, samples[i]);
    assert(peak > 0.01);
    return NULL;
}

static const uint8_t *centre(Fanfare *fanfare, uint32_t alpha) {
    return fanfare_paint(fanfare, 64, 36, alpha) + 4 * (18 * 64 + 32);
}

static void pixels_have_either_alpha_and_show_slots(Fanfare *fanfare) {
    const uint8_t green[4] = {0, 255, 0, 255};
    assert(fanfare_set_image(fanfare, "face", green, 1, 1));
    assert(!memcmp(centre(fanfare, FANFARE_STRAIGHT), green, 4));
    assert(fanfare_set_image(fanfare, "face", NULL, 0, 0));
    const uint8_t *pixel = centre(fanfare, FANFARE_PREMULTIPLIED);
    assert(abs(pixel[3] - 128) <= 1 && pixel[0] == pixel[3] && pixel[1] == 0);
    pixel = centre(fanfare, FANFARE_STRAIGHT);
    assert(abs(pixel[3] - 128) <= 1 && pixel[0] == 255);

    FAILS(!fanfare_set_plane(fanfare, 3), "`plane` is 3");
    assert(fanfare_set_plane(fanfare, FANFARE_PLANE_BEHIND) && !centre(fanfare, 0)[3]);
    assert(fanfare_set_plane(fanfare, FANFARE_BOTH_PLANES) && centre(fanfare, 0)[3]);
}

static void a_mesh_outlasts_other_calls_and_is_sent_again_when_asked(Fanfare *fanfare) {
    assert(!fanfare_mesh(NULL, 1, 1) && !fanfare_forget_atlas(NULL) && sizeof(FanfareVertex) == 20);
    assert(!fanfare_mesh(fanfare, 0, 8) && !fanfare_mesh(fanfare, UINT32_MAX, UINT32_MAX));
    assert(fanfare_mesh(fanfare, 64, 36)->update_count > 0);
    assert(fanfare_mesh(fanfare, 64, 36)->update_count == 0 && fanfare_forget_atlas(fanfare));
    const FanfareMesh *mesh = fanfare_mesh(fanfare, 64, 36);
    assert(fanfare_forget_atlas(fanfare) && centre(fanfare, FANFARE_STRAIGHT));

    const FanfareUpdate *update = mesh->updates[mesh->update_count - 1];
    assert(update->x + update->width <= mesh->atlas_width);
    unsigned ink = 0;
    for (size_t i = 0; i < update->width * update->height * 4; i++) ink += update->pixels[i];
    const FanfareBatch *batch = mesh->batches[mesh->batch_count - 1];
    assert(ink > 0 && batch->first_index + batch->index_count == mesh->index_count);
    assert(batch->plane == FANFARE_PLANE_FRONT && batch->blend == FANFARE_BLEND_OVER);
    assert(mesh->vertices[mesh->indices[mesh->index_count - 1]].u <= 1);
}

static void buttons_lie_on_a_stage_that_fits_the_viewport(Fanfare *fanfare) {
    assert(fanfare_input(fanfare, 500, "{\"do\": \"viewport\", \"width\": 960, \"height\": 640}") == 0);
    const FanfareFrame *frame = fanfare_frame(fanfare);
    assert(frame->stage_x == 0 && frame->stage_y == 50 && frame->stage_scale == 0.5);
    assert(!strcmp(next(fanfare, FANFARE_EVENT_KIND_ENDED)->how, "finished"));
    assert(frame->action_count == 2 && !strcmp(frame->actions[1], "home"));
    assert(frame->button_count == 2 && !strcmp(frame->buttons[1]->action, "home"));
    assert(fabs(frame->buttons[1]->x + frame->buttons[1]->width / 2 - 1260) < 1);
    assert(fanfare_input(fanfare, 500, "{\"do\": \"activate\", \"action\": \"home\"}") == 0);
    assert(!strcmp(next(fanfare, FANFARE_EVENT_KIND_ACTION)->text, "home"));
}

static void memory_outlives_its_handle(Fanfare *fanfare, const char *path) {
    size_t size;
    const uint8_t *memory = fanfare_save(fanfare, &size);
    FAILS(!fanfare_open(path, "\xff"), "`viewer` is not UTF-8");
    Fanfare *later = fanfare_open(path, "Maya");
    assert(fanfare_restore(later, memory, size) && fanfare_input(later, 0, WIN) == 1);
    assert(!strcmp(next(later, FANFARE_EVENT_KIND_DECISION)->reason, "duplicate"));
    fanfare_close(later);
}

static void *check(void *path) {
    null_handles_are_refused();
    Fanfare *fanfare = open_from_bytes(path);
    FanfareSound *sound = fanfare_sound_open(fanfare, 8000);
    assert(fanfare && sound);
    invalid_arguments_are_refused(fanfare);
    events_and_curves_have_their_fields(fanfare);

    pthread_t audio;
    assert(pthread_create(&audio, NULL, listen, sound) == 0);
    pixels_have_either_alpha_and_show_slots(fanfare);
    pthread_join(audio, NULL);
    a_mesh_outlasts_other_calls_and_is_sent_again_when_asked(fanfare);

    buttons_lie_on_a_stage_that_fits_the_viewport(fanfare);
    memory_outlives_its_handle(fanfare, path);
    fanfare_close(fanfare);
    float samples[2];
    assert(fanfare_sound_fill(sound, samples, 1));
    fanfare_sound_close(sound);
    puts("passed");
    return NULL;
}

// Rust keeps 48 bytes for a thread until it ends. On the main one, valgrind would call them lost.
int main(int argc, char **argv) {
    pthread_t game;
    return pthread_create(&game, NULL, check, argv[argc - 1]) || pthread_join(game, NULL);
}
