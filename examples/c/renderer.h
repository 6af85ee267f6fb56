// Draws Fanfare's meshes with SDL's renderer, from SDL 2.0.18. Copy it into your game.

#include <SDL.h>
#include <fanfare.h>

// Brings the atlas up to date, and creates it the first time. Call it for every mesh.
static void update_atlas(SDL_Renderer *renderer, SDL_Texture **atlas, const FanfareMesh *mesh) {
    if (!*atlas) {
        *atlas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   mesh->atlas_width, mesh->atlas_height);
    }
    for (size_t i = 0; i < mesh->update_count; i++) {
        const FanfareUpdate *update = mesh->updates[i];
        SDL_Rect area = {update->x, update->y, update->width, update->height};
        SDL_UpdateTexture(*atlas, &area, update->pixels, update->width * 4);
    }
}

static SDL_BlendMode blend_mode(FanfareBlend blend) {
    SDL_BlendFactor kept = blend == FANFARE_BLEND_SCREEN ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR
                                                         : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, kept, SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                      SDL_BLENDOPERATION_ADD);
}

static void draw_plane(SDL_Renderer *renderer, SDL_Texture *atlas, const FanfareMesh *mesh,
                       FanfarePlane plane) {
    const FanfareVertex *first = mesh->vertices;
    const int stride = sizeof *first;
    for (size_t i = 0; i < mesh->batch_count; i++) {
        const FanfareBatch *batch = mesh->batches[i];
        if (batch->plane != plane) continue;
        SDL_SetTextureBlendMode(atlas, blend_mode(batch->blend));
        SDL_SetTextureScaleMode(atlas, batch->is_smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_RenderGeometryRaw(renderer, atlas, &first->x, stride, (const SDL_Color *)&first->red,
                              stride, &first->u, stride, mesh->vertex_count,
                              mesh->indices + batch->first_index, batch->index_count, 4);
        // The next batch's filter would apply to this one too, if it were still queued.
        SDL_RenderFlush(renderer);
    }
}
