using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using Fanfare;
using Reveal;
using static Reveal.Sdl;

/// <summary>Follows a file that crates/fanfare-c/tests/c/tour.rs describes, with the example's renderer.</summary>
internal static unsafe class Tour
{
    private const int Width = 960, Height = 540;

    public static void Follow(string tour)
    {
        using var shots = File.Create(Environment.GetEnvironmentVariable("SHOTS")!);
        nint renderer = OpenWindow("Tour", Width, Height);
        var (meshes, pixels, samples) = (new MeshRenderer(renderer), new byte[Width * Height * 4], new float[512]);
        (Stage stage, Sound sound) = (null!, null!);
        foreach (string line in File.ReadLines(tour))
        {
            switch (line[0] == '{' ? [] : line.Split(' ', 3))
            {
                case []:
                    stage.Input(line);
                    break;
                case ["open", var bundle, .. var viewer]:
                    sound?.Dispose();
                    stage?.Dispose();
                    stage = new Stage(bundle, viewer is [var name] ? name : null);
                    stage.Decided += _ => { };
                    stage.Announced += _ => { };
                    sound = stage.OpenSound(48000);
                    break;
                case ["step", var milliseconds]:
                    stage.Update(double.Parse(milliseconds, CultureInfo.InvariantCulture) / 1000);
                    sound.Fill(samples);
                    break;
                case ["memory"]:
                    GC.Collect(2, GCCollectionMode.Aggressive, true, true);
                    Console.Write(File.ReadAllText("/proc/self/statm"));
                    break;
                default:
                    Draw(stage.Mesh(Width, Height), meshes, renderer);
                    if (line == "shot")
                    {
                        fixed (byte* start = pixels) Check(SDL_RenderReadPixels(renderer, null, Rgba32, start, Width * 4));
                        shots.Write(pixels);
                    }
                    SDL_RenderPresent(renderer);
                    break;
            }
        }
    }

    private static void Draw(Mesh mesh, MeshRenderer meshes, nint renderer)
    {
        Check(SDL_SetRenderDrawColor(renderer, 44, 52, 72, 255));
        Check(SDL_RenderClear(renderer));
        meshes.UpdateAtlas(mesh);
        meshes.Draw(mesh, Plane.Behind);
        meshes.Draw(mesh, Plane.Front);
    }

    [DllImport("SDL2")] private static extern int SDL_RenderReadPixels(nint renderer, Rect* area, uint format, byte* pixels, int pitch);
}
