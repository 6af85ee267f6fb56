// Stands between an example and SDL: it fixes the clock, records frames, and plays as a player would.
// A frame is 200 ms. Each second goes to the file SHOTS, as RGBA. CLICK is the point "x y" to click.

#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

static int frame;

Uint64 SDL_GetPerformanceCounter(void) { return frame; }

Uint64 SDL_GetPerformanceFrequency(void) { return 5; }

static void push(Uint32 type) {
    SDL_Event event = {.button = {.type = type, .button = SDL_BUTTON_LEFT}};
    if (sscanf(getenv("CLICK"), "%d %d", &event.button.x, &event.button.y) != 2) abort();
    SDL_PushEvent(&event);
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    static Uint8 pixels[WIDTH * HEIGHT * 4];
    if (frame % 5 == 0 && frame > 0) {
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4);
        FILE *shots = fopen(getenv("SHOTS"), "ab");
        fwrite(pixels, sizeof pixels, 1, shots);
        fclose(shots);
    }
    void (*present)(SDL_Renderer *);
    *(void **)&present = dlsym(RTLD_NEXT, "SDL_RenderPresent");
    present(renderer);

    if (frame == 22) push(SDL_RENDER_DEVICE_RESET);
    if (frame == 30) push(SDL_MOUSEBUTTONDOWN), push(SDL_MOUSEBUTTONUP);
    if (frame == 32) push(SDL_QUIT);
    frame++;
}
