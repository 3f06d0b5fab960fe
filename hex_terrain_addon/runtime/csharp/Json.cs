// Reads JSON into dictionaries, arrays, strings, doubles and booleans, which Unity's JsonUtility cannot.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace HexTerrain
{
    sealed class Json
    {
        const int DeepestNesting = 64;
        readonly string text;
        int at;

        Json(string text) { this.text = text; }

        public static object Parse(string text) => new Json(text.TrimStart('\uFEFF')).Value(0);

        char Next => at < text.Length ? text[at] : throw new FormatException("it ends too soon");

        object Value(int depth)
        {
            if (depth > DeepestNesting) throw new FormatException("it is nested too deeply");
            if (Take('{'))
            {
                var members = new Dictionary<string, object>();
                for (var first = true; HasMore('}', first); first = false)
                {
                    Expect('"');
                    var name = Text();
                    Expect(':');
                    members[name] = Value(depth + 1);
                }
                return members;
            }
            if (Take('['))
            {
                var items = new List<object>();
                for (var first = true; HasMore(']', first); first = false) items.Add(Value(depth + 1));
                return items.ToArray();
            }
            return Take('"') ? Text() : Word();
        }

        string Text()
        {
            var start = at;
            while (Next != '"') at += Next == '\\' ? 2 : 1;
            return Regex.Unescape(text.Substring(start, at++ - start));
        }

        object Word()
        {
            var start = at;
            while (Next > ' ' && ",]}".IndexOf(Next) < 0) at++;
            var word = text.Substring(start, at - start);
            if (word == "null") return null;
            if (word == "true" || word == "false") return word == "true";
            if (double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)) return number;
            throw new FormatException($"there is no value at character {start}");
        }

        bool HasMore(char end, bool isFirst)
        {
            if (Take(end)) return false;
            if (!isFirst) Expect(',');
            return true;
        }

        void Expect(char wanted)
        {
            if (!Take(wanted)) throw new FormatException($"there is no {wanted} at character {at}");
        }

        bool Take(char wanted)
        {
            while (Next <= ' ') at++;
            if (Next != wanted) return false;
            at++;
            return true;
        }
    }
}
