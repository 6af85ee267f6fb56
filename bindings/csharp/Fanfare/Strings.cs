using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Fanfare;

/// <summary>Reads the library's text. A name becomes a string once, so that meeting it again allocates nothing.</summary>
internal sealed unsafe class Strings
{
    private const int LongestName = 256;
    private const int MostNames = 4096;

    private readonly Dictionary<int, string> names = [];

    public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public string Name(byte* text)
    {
        var hash = new HashCode();
        int length = 0;
        for (; text[length] != 0; length++) hash.Add(text[length]);
        if (length > LongestName) return Read(text);

        Span<char> letters = stackalloc char[LongestName];
        letters = letters[..Encoding.UTF8.GetChars(new ReadOnlySpan<byte>(text, length), letters)];
        int key = hash.ToHashCode();
        if (names.TryGetValue(key, out string? known) && letters.SequenceEqual(known.AsSpan())) return known;
        if (names.Count == MostNames) names.Clear();
        return names[key] = letters.ToString();
    }
}
