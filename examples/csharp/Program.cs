// A window that reveals a crafted item. Click a button for another, or hold the mouse to skip.
// It draws with SDL2, which stands in for an engine. docs/hosts/csharp.md says how to run it.

using System;
using Fanfare;
using Reveal;
using static Reveal.Sdl;

const int Width = 960, Height = 540;

using var stage = new Stage("craft");
stage.Resize(Width, Height);
stage.Announced += Console.WriteLine;
stage.ActionChosen += chosen =>
{
    Console.WriteLine($"You chose: {chosen.Name}");
    Craft();
};

nint renderer = OpenWindow("Fanfare", Width, Height);
var meshes = new MeshRenderer(renderer);
Craft();
for (ulong last = SDL_GetPerformanceCounter(); TakeInput();)
{
    ulong now = SDL_GetPerformanceCounter();
    stage.Update((double)(now - last) / SDL_GetPerformanceFrequency());
    last = now;

    Check(SDL_SetRenderDrawColor(renderer, 44, 52, 72, 255));
    Check(SDL_RenderClear(renderer));
    Mesh mesh = stage.Mesh(Width, Height);
    meshes.UpdateAtlas(mesh);
    meshes.Draw(mesh, Plane.Behind);
    // A game draws its HUD here.
    meshes.Draw(mesh, Plane.Front);
    SDL_RenderPresent(renderer);
}

void Craft() => stage.Fact("craft").Set("item", "Dawnbreaker").Set("band", "legendary").Set("art", "dawnbreaker").Send();

// Returns false when the player quits.
bool TakeInput()
{
    while (SDL_PollEvent(out Event input) != 0)
    {
        if (input.Type == EventType.Quit) return false;
        if (input.Type == EventType.MouseDown) stage.Press(input.X, input.Y);
        if (input.Type == EventType.MouseUp) stage.Release(input.X, input.Y);
        if (input.Type == EventType.DeviceReset)
        {
            meshes.DestroyAtlas();
            stage.ForgetAtlas();
        }
    }
    return true;
}
