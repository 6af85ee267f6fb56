using System;
using System.Runtime.InteropServices;

namespace Fanfare;

/// <summary>A pack, a fact or an argument had a fault. The message says why, and what to do.</summary>
public sealed class FanfareException(string message) : Exception(message)
{
    internal static unsafe FanfareException Last() => new(Strings.Read(Native.fanfare_error()));

    internal static void ThrowUnless(bool hasSucceeded)
    {
        if (!hasSucceeded) throw Last();
    }

    internal static unsafe T* Check<T>(T* result) where T : unmanaged => result != null ? result : throw Last();
}

internal sealed class StageHandle() : SafeHandle(IntPtr.Zero, true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Native.fanfare_close(handle);
        return true;
    }
}

internal sealed class SoundHandle() : SafeHandle(IntPtr.Zero, true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Native.fanfare_sound_close(handle);
        return true;
    }
}
