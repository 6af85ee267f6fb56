using System;

namespace Fanfare;

/// <summary>A frame as textured triangles. Apply every update, then draw each batch, both in order.</summary>
/// <remarks>It points into the stage's own memory, so use it only until the next mesh, or the stage's disposal.</remarks>
public readonly unsafe ref struct Mesh
{
    private readonly RawMesh* raw;

    internal Mesh(RawMesh* raw) => this.raw = raw;

    /// <summary>The width of the one texture, which never changes. It is RGBA8, and not an sRGB format.</summary>
    public int AtlasWidth => (int)raw->AtlasWidth;

    /// <summary>The height of that texture.</summary>
    public int AtlasHeight => (int)raw->AtlasHeight;

    /// <summary>What has changed in the atlas since the last mesh.</summary>
    public Items<AtlasUpdate> Updates => new((void**)raw->Updates, raw->UpdateCount);

    /// <summary>The corners of every batch.</summary>
    public ReadOnlySpan<Vertex> Vertices => new(raw->Vertices, (int)raw->VertexCount);

    /// <summary>Three for each triangle, which may wind either way.</summary>
    public ReadOnlySpan<int> Indices => new(raw->Indices, (int)raw->IndexCount);

    /// <summary>The draw calls, back to front.</summary>
    public Items<Batch> Batches => new((void**)raw->Batches, raw->BatchCount);
}

public readonly unsafe partial struct AtlasUpdate
{
    /// <summary>Premultiplied RGBA, top row first, with no gap between rows. They last as long as the mesh.</summary>
    public ReadOnlySpan<byte> Rgba => new(Pixels, Width * Height * 4);
}

/// <summary>A list in the stage's own memory, for <c>foreach</c> or an index.</summary>
public readonly unsafe ref struct Items<T> where T : unmanaged
{
    private readonly void** items;

    internal Items(void** items, nuint count)
    {
        this.items = items;
        Count = (int)count;
    }

    /// <summary>How many there are.</summary>
    public int Count { get; }

    /// <summary>One of them.</summary>
    public T this[int index] => (uint)index < (uint)Count ? *(T*)items[index] : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>Goes through them in order.</summary>
    public Enumerator GetEnumerator() => new(this);

    /// <summary>What <c>foreach</c> uses.</summary>
    public ref struct Enumerator
    {
        private readonly Items<T> list;
        private int index;

        internal Enumerator(Items<T> list)
        {
            this.list = list;
            index = -1;
        }

        /// <summary>The one that was reached.</summary>
        public readonly T Current => list[index];

        /// <summary>Goes to the next, if there is one.</summary>
        public bool MoveNext() => ++index < list.Count;
    }
}
