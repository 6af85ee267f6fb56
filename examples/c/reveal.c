// A window that reveals a crafted item, with sound. docs/hosts/c.md says how to build it.
//
// Space crafts another. Click a button to choose it, or hold the mouse to skip. M mutes.

#include <SDL.h>
#include <fanfare.h>
#include <stdarg.h>
#include <stdio.h>

#include "renderer.h"

enum { SAMPLE_RATE = 48000 };

typedef struct {
    Fanfare *fanfare;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    int width, height;
    bool muted;
} Game;

static double now(void) {
    return SDL_GetPerformanceCounter() * 1000.0 / SDL_GetPerformanceFrequency();
}

static void give(Game *game, const char *format, ...) {
    char json[512];
    va_list values;
    va_start(values, format);
    vsnprintf(json, sizeof json, format, values);
    va_end(values);
    if (fanfare_input(game->fanfare, now(), json) < 0) SDL_Log("%s", fanfare_error());
}

static void craft(Game *game) {
    give(game, "{\"do\": \"fact\", \"kind\": \"craft\", \"data\":"
               " {\"item\": \"Dawnbreaker\", \"band\": \"legendary\", \"art\": \"dawnbreaker\"}}");
}

static void resize(Game *game) {
    SDL_GetRendererOutputSize(game->renderer, &game->width, &game->height);
    give(game, "{\"do\": \"viewport\", \"width\": %d, \"height\": %d}", game->width, game->height);
}

static void click(Game *game, int x, int y) {
    const FanfareFrame *frame = fanfare_frame(game->fanfare);
    double stage_x = (x - frame->stage_x) / frame->stage_scale;
    double stage_y = (y - frame->stage_y) / frame->stage_scale;
    for (size_t i = frame->button_count; i-- > 0;) {
        const FanfareButton *button = frame->buttons[i];
        if (stage_x >= button->x && stage_x < button->x + button->width &&
            stage_y >= button->y && stage_y < button->y + button->height) {
            give(game, "{\"do\": \"activate\", \"action\": \"%s\"}", button->action);
            return;
        }
    }
    give(game, "{\"do\": \"press\"}");
}

// Returns false when the player quits.
static bool take_input(Game *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT:
            return false;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) resize(game);
            break;
        case SDL_RENDER_DEVICE_RESET:
            SDL_DestroyTexture(game->atlas);
            game->atlas = NULL;
            fanfare_forget_atlas(game->fanfare);
            break;
        case SDL_MOUSEBUTTONDOWN:
            click(game, event.button.x, event.button.y);
            break;
        case SDL_MOUSEBUTTONUP:
            give(game, "{\"do\": \"release\"}");
            break;
        case SDL_KEYDOWN:
            if (event.key.repeat) break;
            if (event.key.keysym.sym == SDLK_SPACE) craft(game);
            if (event.key.keysym.sym == SDLK_m) {
                game->muted = !game->muted;
                give(game, "{\"do\": \"settings\", \"muted\": %s}", game->muted ? "true" : "false");
            }
            break;
        }
    }
    return true;
}

static void update(Game *game) {
    fanfare_tick(game->fanfare, now());
    for (const FanfareEvent *event; (event = fanfare_poll(game->fanfare));) {
        if (event->kind == FANFARE_EVENT_KIND_ANNOUNCE) SDL_Log("%s", event->text);
        if (event->kind == FANFARE_EVENT_KIND_ACTION) SDL_Log("You chose: %s", event->text);
    }
}

static void draw(Game *game) {
    SDL_SetRenderDrawColor(game->renderer, 44, 52, 72, 255);
    SDL_RenderClear(game->renderer);
    const FanfareMesh *mesh = fanfare_mesh(game->fanfare, game->width, game->height);
    if (mesh) {
        update_atlas(game->renderer, &game->atlas, mesh);
        draw_plane(game->renderer, game->atlas, mesh, FANFARE_PLANE_BEHIND);
        // A game draws its HUD here.
        draw_plane(game->renderer, game->atlas, mesh, FANFARE_PLANE_FRONT);
    }
    SDL_RenderPresent(game->renderer);
}

// Runs on SDL's audio thread.
static void fill(void *sound, Uint8 *samples, int size) {
    fanfare_sound_fill(sound, (float *)samples, size / (2 * sizeof(float)));
}

int main(int argc, char **argv) {
    Game game = {.fanfare = fanfare_open(argc > 1 ? argv[1] : "craft", NULL)};
    if (!game.fanfare) {
        fprintf(stderr, "%s\n", fanfare_error());
        return 1;
    }
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        window = SDL_CreateWindow("Fanfare", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                  SDL_WINDOW_RESIZABLE);
    }
    // SDL's software renderer cannot blend premultiplied colour.
    Uint32 flags = SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC;
    if (!window || !(game.renderer = SDL_CreateRenderer(window, -1, flags))) {
        fprintf(stderr, "No window: %s\n", SDL_GetError());
        fanfare_close(game.fanfare);
        return 1;
    }

    FanfareSound *sound = fanfare_sound_open(game.fanfare, SAMPLE_RATE);
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 2,
                            .samples = 512, .callback = fill, .userdata = sound};
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!device) SDL_Log("No sound: %s", SDL_GetError());
    SDL_PauseAudioDevice(device, 0);

    resize(&game);
    craft(&game);
    while (take_input(&game)) {
        update(&game);
        draw(&game);
    }

    SDL_CloseAudioDevice(device);
    fanfare_sound_close(sound);
    fanfare_close(game.fanfare);
    SDL_DestroyRenderer(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
