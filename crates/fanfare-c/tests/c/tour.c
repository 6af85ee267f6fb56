// Follows the file TOUR, which tour.rs describes, with the example's renderer.

#include <stdio.h>
#include <string.h>

#include "renderer.h"

enum { WIDTH = 960, HEIGHT = 540, SOUND_FRAMES = 256 };

static void require(bool holds) {
    if (holds) return;
    fprintf(stderr, "%s %s\n", fanfare_error(), SDL_GetError());
    exit(1);
}

static void draw(Fanfare *fanfare, SDL_Renderer *renderer, FILE *shots) {
    static SDL_Texture *atlas;
    static Uint8 pixels[WIDTH * HEIGHT * 4];
    SDL_SetRenderDrawColor(renderer, 44, 52, 72, 255);
    SDL_RenderClear(renderer);
    const FanfareMesh *mesh = fanfare_mesh(fanfare, WIDTH, HEIGHT);
    require(mesh);
    update_atlas(renderer, &atlas, mesh);
    draw_plane(renderer, atlas, mesh, FANFARE_PLANE_BEHIND);
    draw_plane(renderer, atlas, mesh, FANFARE_PLANE_FRONT);
    if (shots) {
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4);
        fwrite(pixels, sizeof pixels, 1, shots);
    }
    SDL_RenderPresent(renderer);
}

int main(void) {
    static char line[1 << 16];
    static float samples[2 * SOUND_FRAMES];
    FILE *tour = fopen(getenv("TOUR"), "r"), *shots = fopen(getenv("SHOTS"), "wb");
    require(tour && shots && SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window *window = SDL_CreateWindow("Tour", 0, 0, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    require(renderer);
    Fanfare *fanfare = NULL;
    FanfareSound *sound = NULL;
    double now = 0;
    while (fgets(line, sizeof line, tour)) {
        if (line[0] == '{') {
            require(fanfare_input(fanfare, now, line) >= 0);
            continue;
        }
        const char *verb = strtok(line, " \n"), *first = strtok(NULL, " \n");
        if (strcmp(verb, "open") == 0) {
            fanfare_sound_close(sound);
            fanfare_close(fanfare);
            require((fanfare = fanfare_open(first, strtok(NULL, "\n"))));
            sound = NULL;
            now = 0;
        } else if (strcmp(verb, "step") == 0) {
            if (!sound) require((sound = fanfare_sound_open(fanfare, 48000)));
            require(fanfare_tick(fanfare, now += atof(first)) && fanfare_feedback(fanfare));
            while (fanfare_poll(fanfare)) continue;
            fanfare_sound_fill(sound, samples, SOUND_FRAMES);
        } else if (strcmp(verb, "memory") == 0) {
            FILE *sizes = fopen("/proc/self/statm", "r");
            fputs(fgets(line, sizeof line, sizes), stdout);
            fclose(sizes);
        } else {
            draw(fanfare, renderer, strcmp(verb, "shot") == 0 ? shots : NULL);
        }
    }
    return fclose(shots);
}
