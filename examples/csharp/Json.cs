// Reads JSON into dictionaries, arrays, strings, doubles and booleans. Neither Mono's core nor
// Unity's JsonUtility can. If the game has a JSON library, use that in its place.
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;

public sealed class Json
{
    readonly string text;
    int at;

    Json(string text) => this.text = text;

    public static object Parse(string text) => new Json(text).Value();

    object Value()
    {
        if (Take('{'))
        {
            var members = new Dictionary<string, object>();
            while (!Take('}')) members[(string)Value()] = Value();
            return members;
        }
        if (Take('['))
        {
            var items = new List<object>();
            while (!Take(']')) items.Add(Value());
            return items.ToArray();
        }
        var isText = Take('"');
        var start = at;
        if (isText)
        {
            while (Next != '"') at += Next == '\\' ? 2 : 1;
            return Regex.Unescape(text.Substring(start, at++ - start));
        }
        while (Next > ' ' && ",]}".IndexOf(Next) < 0) at++;
        var word = text.Substring(start, at - start);
        if (word == "null") return null;
        if (word == "true" || word == "false") return word == "true";
        return double.Parse(word, CultureInfo.InvariantCulture);
    }

    char Next => at < text.Length ? text[at] : throw new InvalidDataException("The JSON is cut short");

    bool Take(char wanted)
    {
        while (Next <= ' ' || Next == ',' || Next == ':') at++;
        if (Next != wanted) return false;
        at++;
        return true;
    }
}
