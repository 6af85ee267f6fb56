using Fanfare;
using static Reveal.Sdl;

namespace Reveal;

/// <summary>All that an engine needs in order to draw Fanfare: one texture, and indexed triangles.</summary>
internal sealed unsafe class MeshRenderer(nint renderer)
{
    private nint atlas;

    public void UpdateAtlas(Mesh mesh)
    {
        if (atlas == 0) atlas = SDL_CreateTexture(renderer, Rgba32, 0, mesh.AtlasWidth, mesh.AtlasHeight);
        foreach (AtlasUpdate update in mesh.Updates)
        {
            var area = new Rect(update.X, update.Y, update.Width, update.Height);
            fixed (byte* pixels = update.Rgba) Check(SDL_UpdateTexture(atlas, &area, pixels, update.Width * 4));
        }
    }

    public void Draw(Mesh mesh, Plane plane)
    {
        foreach (Batch batch in mesh.Batches)
        {
            if (batch.Plane != plane) continue;
            Factor kept = batch.Blend == Blend.Screen ? Factor.OneMinusColor : Factor.OneMinusAlpha;
            Check(SDL_SetTextureBlendMode(atlas, SDL_ComposeCustomBlendMode(Factor.One, kept, Add, Factor.One, Factor.OneMinusAlpha, Add)));
            Check(SDL_SetTextureScaleMode(atlas, batch.IsSmooth ? Linear : Nearest));
            fixed (Vertex* first = mesh.Vertices)
            fixed (int* indices = mesh.Indices.Slice(batch.FirstIndex, batch.IndexCount))
            {
                int stride = sizeof(Vertex);
                Check(SDL_RenderGeometryRaw(
                    renderer, atlas, &first->X, stride, &first->Red, stride, &first->U, stride, mesh.Vertices.Length, indices, batch.IndexCount, 4));
            }
            // The next batch's filter would apply to this one too, if it were still queued.
            Check(SDL_RenderFlush(renderer));
        }
    }

    public void DestroyAtlas()
    {
        SDL_DestroyTexture(atlas);
        atlas = 0;
    }
}
