using System;

namespace Fanfare;

/// <summary>A stage's sound, for the audio thread. The two can be disposed of in either order.</summary>
public sealed unsafe class Sound : IDisposable
{
    private readonly SoundHandle handle;

    internal Sound(SoundHandle handle) => this.handle = handle;

    /// <summary>Overwrites the samples with the next ones: left, right, left, and so on.</summary>
    /// <remarks>It never allocates or waits. Once the sound is disposed of, it writes silence.</remarks>
    public void Fill(Span<float> samples)
    {
        samples.Clear();
        try
        {
            fixed (float* start = samples) _ = handle.IsClosed || Native.fanfare_sound_fill(handle, start, (nuint)samples.Length / 2);
        }
        catch (ObjectDisposedException)
        {
            // The game's thread disposed of it just now.
        }
    }

    /// <summary>The same, as 16-bit samples.</summary>
    public void Fill(Span<short> samples)
    {
        Span<float> block = stackalloc float[512];
        for (; !samples.IsEmpty; samples = samples[block.Length..])
        {
            block = block[..Math.Min(block.Length, samples.Length)];
            Fill(block);
            for (int i = 0; i < block.Length; i++) samples[i] = (short)(Math.Clamp(block[i], -1, 1) * short.MaxValue);
        }
    }

    /// <summary>Frees it, once any fill that is under way has finished.</summary>
    public void Dispose() => handle.Dispose();
}
