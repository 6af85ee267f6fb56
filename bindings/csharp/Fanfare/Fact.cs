using System;

namespace Fanfare;

/// <summary>What happened in the game. Set its fields, then send it, before you begin another.</summary>
/// <example><code>stage.Fact("hit").Set("target", "slime").Set("damage", 12).Send();</code></example>
public readonly ref struct Fact
{
    private readonly Stage stage;
    private readonly int number;

    internal Fact(Stage stage, string kind, string? id)
    {
        this.stage = stage;
        number = ++stage.FactNumber;
        Json.Input("fact").Field("kind", kind).Field("id", id).Key("data").Raw("{");
    }

    private Writer Json => stage?.FactNumber == number
        ? stage.FactWriter
        : throw new InvalidOperationException("This fact was sent, or another was begun: call Stage.Fact again.");

    /// <summary>Sets a text, a choice, a colour or an image's name. Null leaves the field out.</summary>
    public Fact Set(string field, string? value) => After(Json.Field(field, value));

    /// <summary>Sets a whole number.</summary>
    public Fact Set(string field, long value) => After(Json.Field(field, value));

    /// <summary>Sets a number.</summary>
    /// <exception cref="FanfareException">It is NaN or infinite.</exception>
    public Fact Set(string field, double value) => After(Json.Field(field, value));

    /// <summary>Sets a flag.</summary>
    public Fact Set(string field, bool value) => After(Json.Field(field, value));

    /// <summary>Sets a list or a record, from the JSON that your serialiser wrote.</summary>
    public Fact SetJson(string field, string json) => After(Json.Key(field).Raw(json));

    /// <summary>Sends it, and returns the play number that its events carry.</summary>
    /// <exception cref="FanfareException">The pack does not allow it.</exception>
    public long Send()
    {
        Writer json = Json.Raw("}");
        stage.FactNumber++;
        return stage.Give(json);
    }

    private Fact After(Writer _) => this;
}
