using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Reveal;

/// <summary>The little of SDL2 that this example uses.</summary>
internal static unsafe class Sdl
{
    public const uint Rgba32 = 0x16762004;
    public const int Add = 1, Nearest = 0, Linear = 1;
    private const string Library = "SDL2";

    public enum Factor { One = 2, OneMinusColor = 4, OneMinusAlpha = 6 }

    public enum EventType { Quit = 0x100, MouseDown = 0x401, MouseUp = 0x402, DeviceReset = 0x2001 }

    public record struct Rect(int X, int Y, int Width, int Height);

    [StructLayout(LayoutKind.Explicit, Size = 56)]
    public struct Event
    {
        [FieldOffset(0)] public EventType Type;
        [FieldOffset(20)] public int X;
        [FieldOffset(24)] public int Y;
    }

    public static nint OpenWindow(string title, int width, int height)
    {
        const int Video = 0x20, Centered = 0x2FFF0000, AcceleratedWithVsync = 6;
        Check(SDL_Init(Video));
        nint window = SDL_CreateWindow(Encoding.UTF8.GetBytes(title + '\0'), Centered, Centered, width, height, 0);
        nint renderer = SDL_CreateRenderer(window, -1, AcceleratedWithVsync);
        Check(renderer == 0 ? -1 : 0);
        return renderer;
    }

    public static void Check(int result)
    {
        if (result < 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(SDL_GetError()));
    }

    [DllImport(Library)] public static extern int SDL_PollEvent(out Event input);
    [DllImport(Library)] public static extern ulong SDL_GetPerformanceCounter();
    [DllImport(Library)] public static extern ulong SDL_GetPerformanceFrequency();
    [DllImport(Library)] public static extern int SDL_SetRenderDrawColor(nint renderer, byte red, byte green, byte blue, byte alpha);
    [DllImport(Library)] public static extern int SDL_RenderClear(nint renderer);
    [DllImport(Library)] public static extern int SDL_RenderFlush(nint renderer);
    [DllImport(Library)] public static extern void SDL_RenderPresent(nint renderer);
    [DllImport(Library)] public static extern nint SDL_CreateTexture(nint renderer, uint format, int access, int width, int height);
    [DllImport(Library)] public static extern void SDL_DestroyTexture(nint texture);
    [DllImport(Library)] public static extern int SDL_UpdateTexture(nint texture, Rect* area, byte* pixels, int pitch);
    [DllImport(Library)] public static extern int SDL_SetTextureBlendMode(nint texture, int mode);
    [DllImport(Library)] public static extern int SDL_SetTextureScaleMode(nint texture, int mode);
    [DllImport(Library)] public static extern int SDL_ComposeCustomBlendMode(Factor color, Factor keptColor, int colorOperation, Factor alpha, Factor keptAlpha, int alphaOperation);
    [DllImport(Library)] public static extern int SDL_RenderGeometryRaw(nint renderer, nint texture, float* xy, int xyStride, byte* color, int colorStride, float* uv, int uvStride, int vertexCount, int* indices, int indexCount, int indexSize);
    [DllImport(Library)] private static extern int SDL_Init(uint flags);
    [DllImport(Library)] private static extern nint SDL_GetError();
    [DllImport(Library)] private static extern nint SDL_CreateWindow(byte[] title, int x, int y, int width, int height, uint flags);
    [DllImport(Library)] private static extern nint SDL_CreateRenderer(nint window, int driver, uint flags);
}
