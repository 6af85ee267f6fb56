using System;

namespace Fanfare;

/// <summary>Plays a pack on one screen. One thread at a time may use it.</summary>
/// <example><code>
/// using var stage = new Stage("craft");
/// stage.Fact("craft").Set("item", "Dawnbreaker").Set("band", "fine").Send();
/// double gameSeconds = stage.Update(realSeconds);
/// Mesh mesh = stage.Mesh(1920, 1080);
/// </code></example>
public sealed unsafe partial class Stage : IDisposable
{
    private readonly StageHandle handle;
    private readonly Writer writer = new();
    private readonly Strings strings = new();
    private double now;

    /// <summary>Opens a pack. It takes a while, so do it as the game loads.</summary>
    /// <param name="pack">A folder, a bundle file or a built-in name.</param>
    /// <param name="viewer">The player whose phone this is. Null for a shared stage or one player.</param>
    /// <exception cref="FanfareException">The pack is missing, or has faults.</exception>
    public Stage(string pack, string? viewer = null)
    {
        fixed (byte* name = Utf8(pack), player = Viewer(viewer)) handle = Start(Native.fanfare_open(name, player));
    }

    /// <summary>Opens the bytes of a bundle that <c>fanfare build</c> wrote.</summary>
    /// <exception cref="FanfareException">The bundle is damaged, or too new.</exception>
    public Stage(ReadOnlySpan<byte> bundle, string? viewer = null)
    {
        fixed (byte* bytes = bundle, player = Viewer(viewer))
        {
            handle = Start(Native.fanfare_open_bundle(bytes, (nuint)bundle.Length, player));
        }
    }

    /// <summary>What the moments ask of the game's camera and clock.</summary>
    public Feedback Feedback => *FanfareException.Check(Native.fanfare_feedback(handle));

    /// <summary>The buttons, actions and curves on the stage. It lasts until the next call on this stage.</summary>
    public Frame Frame => new(FanfareException.Check(Native.fanfare_frame(handle)), strings);

    /// <summary>Moves time on, and raises the events that are due. Call it once a frame.</summary>
    /// <param name="seconds">The real time since the last frame.</param>
    /// <returns>The seconds that passed for the game: the same, less hit stops and slow motion.</returns>
    public double Update(double seconds)
    {
        if (!(double.IsFinite(seconds) && seconds >= 0))
        {
            throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "Pass the seconds since the last frame.");
        }
        FanfareException.ThrowUnless(Native.fanfare_tick(handle, now += seconds * 1000));
        double gameSeconds = Feedback.GameDelta / 1000;
        RaiseEvents();
        return gameSeconds;
    }

    /// <summary>What the moments ask of one of the game's objects. It is at rest if none drives it.</summary>
    public Target Target(string name)
    {
        fixed (byte* text = Utf8(name)) return *FanfareException.Check(Native.fanfare_target(handle, text));
    }

    /// <summary>The picture as triangles, for a target of that many pixels. It lasts until the next one.</summary>
    /// <remarks>Apply the updates of every mesh that you ask for, also one that you do not draw.</remarks>
    public Mesh Mesh(int width, int height) =>
        new(FanfareException.Check(Native.fanfare_mesh(handle, Side(width), Side(height))));

    /// <summary>Makes the next mesh send all of the atlas that it needs again, as after a lost device.</summary>
    public void ForgetAtlas() => FanfareException.ThrowUnless(Native.fanfare_forget_atlas(handle));

    /// <summary>The picture as RGBA pixels, painted by the CPU, top row first. They last until the next call.</summary>
    public ReadOnlySpan<byte> Paint(int width, int height, bool isPremultiplied = true)
    {
        uint alpha = isPremultiplied ? Native.FANFARE_PREMULTIPLIED : Native.FANFARE_STRAIGHT;
        byte* pixels = FanfareException.Check(Native.fanfare_paint(handle, Side(width), Side(height), alpha));
        return new(pixels, checked(width * height * 4));
    }

    /// <summary>Shows RGBA pixels, with straight alpha, wherever a moment draws the slot of that name.</summary>
    public void SetImage(string slot, ReadOnlySpan<byte> rgba, int width, int height)
    {
        if (rgba.IsEmpty || rgba.Length != 4.0 * width * height)
        {
            throw new ArgumentException($"Pass 4 bytes for each of {width} by {height} pixels, not {rgba.Length}.", nameof(rgba));
        }
        fixed (byte* name = Utf8(slot), pixels = rgba)
        {
            FanfareException.ThrowUnless(Native.fanfare_set_image(handle, name, pixels, Side(width), Side(height)));
        }
    }

    /// <summary>Empties a slot.</summary>
    public void ClearImage(string slot)
    {
        fixed (byte* name = Utf8(slot)) FanfareException.ThrowUnless(Native.fanfare_set_image(handle, name, null, 0, 0));
    }

    /// <summary>Synthesises the pack's sounds, so call it as the game loads. An earlier sound gets no more.</summary>
    public Sound OpenSound(int sampleRate)
    {
        SoundHandle sound = Native.fanfare_sound_open(handle, (uint)Math.Max(sampleRate, 0));
        FanfareException.ThrowUnless(!sound.IsInvalid);
        return new(sound);
    }

    /// <summary>What the engine remembers, to keep with the saved game.</summary>
    public byte[] Save()
    {
        nuint size;
        byte* memory = FanfareException.Check(Native.fanfare_save(handle, &size));
        byte[] copy = new ReadOnlySpan<byte>(memory, (int)size).ToArray();
        GC.KeepAlive(this);
        return copy;
    }

    /// <summary>Replaces what the engine remembers with what <see cref="Save"/> gave.</summary>
    /// <exception cref="FanfareException">The bytes are damaged. Nothing has changed.</exception>
    public void Restore(ReadOnlySpan<byte> memory)
    {
        fixed (byte* bytes = memory) FanfareException.ThrowUnless(Native.fanfare_restore(handle, bytes, (nuint)memory.Length));
    }

    /// <summary>Frees the engine, and all that it returned but its sound.</summary>
    public void Dispose() => handle.Dispose();

    private static StageHandle Start(StageHandle opened)
    {
        FanfareException.ThrowUnless(!opened.IsInvalid);
        if (Native.fanfare_version() < Native.FANFARE_VERSION)
        {
            opened.Dispose();
            throw new FanfareException("the library fanfare_c is older than Fanfare.dll: use the one from the same package");
        }
        // The first update then has a time to measure from.
        FanfareException.ThrowUnless(Native.fanfare_tick(opened, 0));
        return opened;
    }

    private static ReadOnlySpan<byte> Viewer(string? viewer) => viewer is null ? default : new Writer().Raw(viewer).Terminated;

    private static uint Side(int pixels) => (uint)Math.Max(pixels, 0);

    private ReadOnlySpan<byte> Utf8(string text) => writer.Clear().Raw(text).Terminated;
}
