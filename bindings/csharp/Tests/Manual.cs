using System;
using Fanfare;

/// <summary>The samples of docs/hosts/csharp.md. A test holds the page to these words.</summary>
internal static class Manual
{
    public static void Run(string game)
    {
        using var stage = new Stage("craft"); // A folder, a bundle file or a built-in name.
        stage.Announced += Console.WriteLine;
        stage.Fact("craft").Set("item", "Dawnbreaker").Set("band", "fine").Send();
        for (int frame = 0; frame < 180; frame++) stage.Update(1.0 / 60); // Once a frame, with real seconds.
        Mesh mesh = stage.Mesh(1280, 720); // Once a frame too: triangles, for the game to draw.

        foreach (AtlasUpdate update in mesh.Updates)
        {
            Upload(update.X, update.Y, update.Width, update.Height, update.Rgba);
        }
        foreach (Batch batch in mesh.Batches)
        {
            DrawTriangles(mesh.Vertices, mesh.Indices.Slice(batch.FirstIndex, batch.IndexCount), batch.Blend, batch.IsSmooth);
        }
        Hit(game, 0.1);
    }

    private static void Hit(string game, double realSeconds)
    {
        using var stage = new Stage(game);
        stage.Fact("hit").Set("target", "slime").Send();

        double gameSeconds = stage.Update(realSeconds); // Less hit stops and slow motion.
        Feedback feedback = stage.Feedback; // CameraX, CameraY, CameraRotate and CameraZoom.
        Target slime = stage.Target("slime"); // X, Y, ScaleX, ScaleY, Rotate, Opacity and Flash.
        Console.WriteLine($"{gameSeconds} {feedback.CameraX} {slime.Flash}");
    }

    private static void Upload(int x, int y, int width, int height, ReadOnlySpan<byte> rgba) =>
        Console.WriteLine($"{rgba.Length} bytes, {width} by {height}, at {x}, {y}");

    private static void DrawTriangles(ReadOnlySpan<Vertex> vertices, ReadOnlySpan<int> indices, Blend blend, bool isSmooth) =>
        Console.WriteLine($"{indices.Length / 3} triangles of {vertices.Length} vertices, {blend}, {isSmooth}");
}
