// mcs -out:cell.exe *.cs
// mono cell.exe FILE [X Y Z]...      FILE is a .data.json or a manifest.json
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

static class Program
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.OutputEncoding = new UTF8Encoding();
        var map = new HexMapData(File.ReadAllText(arguments[0]));
        foreach (var chunk in map.Chunks)
            map.AddCells(File.ReadAllText(Path.Combine(Path.GetDirectoryName(arguments[0]), (string)chunk["data"])));
        Console.WriteLine($"{map.Cells.Count} cells, {map.Entities.Count} entities");

        var numbers = arguments.Skip(1).Select(double.Parse).ToArray();
        for (var i = 0; i + 2 < numbers.Length; i += 3)
        {
            var cell = map.CellAt(numbers[i], numbers[i + 1], numbers[i + 2]);
            if (cell == null) Console.WriteLine("off the map");
            else Console.WriteLine($"{cell.Q} {cell.R}\t{cell.Terrain}\t{string.Join(" ", map.ToWorld(cell))}");
        }
    }
}
