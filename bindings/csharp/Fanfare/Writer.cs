using System;
using System.Globalization;
using System.Text;

namespace Fanfare;

/// <summary>Writes JSON as UTF-8 into a buffer that is kept. netstandard2.1 has no JSON of its own.</summary>
internal sealed class Writer
{
    private byte[] bytes = new byte[512];
    private int length;

    /// <summary>What was written, ending in a NUL.</summary>
    public ReadOnlySpan<byte> Terminated
    {
        get
        {
            bytes[length] = 0;
            return bytes.AsSpan(0, length + 1);
        }
    }

    public Writer Clear()
    {
        length = 0;
        return this;
    }

    public Writer Input(string name) => Clear().Raw("{").Field("do", name);

    public Writer Raw(ReadOnlySpan<char> text)
    {
        if (text.IndexOf('\0') >= 0) throw new FanfareException("a name or JSON holds a NUL: remove it");
        int needed = checked(length + Encoding.UTF8.GetMaxByteCount(text.Length) + 1);
        if (needed > bytes.Length) Array.Resize(ref bytes, Math.Max(needed, bytes.Length * 2));
        if (!text.IsEmpty) length += Encoding.UTF8.GetBytes(text, bytes.AsSpan(length));
        return this;
    }

    public Writer Key(string name) => Raw(bytes[length - 1] == '{' ? "" : ",").Quote(name).Raw(":");

    // A field whose value is null is left out.
    public Writer Field(string name, string? value) => value is null ? this : Key(name).Quote(value);

    public Writer Field(string name, bool? value) => value is bool given ? Key(name).Raw(given ? "true" : "false") : this;

    public Writer Field(string name, long value)
    {
        Span<char> digits = stackalloc char[20];
        value.TryFormat(digits, out int count, default, CultureInfo.InvariantCulture);
        return Key(name).Raw(digits[..count]);
    }

    public Writer Field(string name, double? value)
    {
        if (value is not double given) return this;
        if (!double.IsFinite(given)) throw new FanfareException($"`{name}` is NaN or infinite: pass a finite number");
        Span<char> digits = stackalloc char[32];
        given.TryFormat(digits, out int count, "R", CultureInfo.InvariantCulture);
        return Key(name).Raw(digits[..count]);
    }

    private Writer Quote(ReadOnlySpan<char> text)
    {
        const string Hex = "0123456789abcdef";
        Raw("\"");
        int start = 0;
        for (int i = 0; i < text.Length; i++)
        {
            if (text[i] is >= ' ' and not '"' and not '\\') continue;
            Raw(text[start..i]).Raw("\\u00").Raw(Hex.AsSpan(text[i] >> 4, 1)).Raw(Hex.AsSpan(text[i] & 15, 1));
            start = i + 1;
        }
        return Raw(text[start..]).Raw("\"");
    }
}
