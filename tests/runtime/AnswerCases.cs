// Answers the steps of cases.py, as a line of JSON. Then it prints why each further file is refused.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using HexTerrain;

static class AnswerCases
{
    static void Main(string[] paths)
    {
        var cases = ((object[])Json.Parse(File.ReadAllText(paths[0]))).Cast<Dictionary<string, object>>();
        Console.WriteLine(Listed(cases.Select(each =>
        {
            var map = new HexMap(File.ReadAllText((string)each["file"]));
            return Listed(((object[])each["steps"]).Cast<object[]>().Select(step => Listed(
                Answer(map, (string)step[0], step.Skip(1).Cast<double>().ToArray())
                    .Select(number => number.ToString("R", CultureInfo.InvariantCulture)))));
        })));
        foreach (var path in paths.Skip(1))
        {
            try { Console.WriteLine(new HexMap(File.ReadAllText(path), path)); }
            catch (InvalidDataException error) { Console.WriteLine(error.Message); }
        }
    }

    static IEnumerable<double> Answer(HexMap map, string verb, double[] n)
    {
        Func<int, HexCell> cellAt = first => map.Cell(new Hex((int)n[first], (int)n[first + 1]));
        var cell = cellAt(0);
        switch (verb)
        {
            case "at":
                var point = new Point(n[0], n[1], n[2]);
                var picked = map.Pick(point + map.Grid.Up * 1e4, map.Grid.Up * -1);
                return Place(picked == map.CellAt(point) ? picked : null);
            case "costs":
                var costs = Enumerable.Range(0, 6).Select(d => map.Cost(cell, d)).Select(c => double.IsInfinity(c) ? -1 : c);
                return new[] { map.CanStand(cell) ? 1.0 : 0 }.Concat(costs);
            case "path":
                var route = map.FindPath(cell, cellAt(2));
                return route == null ? Place(null) : new[] { route.Cost }.Concat(route.Cells.SelectMany(Place));
            case "range":
                return map.MovementRange(cell, n[2]).SelectMany(reach => Place(reach.Key).Concat(new[] { reach.Value }));
            case "sight":
                return Place(map.SightBlocker(cell, cellAt(2), n[4]));
            case "road":
                var other = map.Neighbor(cell, (int)n[2]);
                return new[] { other != null && map.SetRoad(cell, other, n[3] > 0) ? 1.0 : 0 };
            case "walkable": map.SetWalkable(cell, n[2] < 0 ? (bool?)null : n[2] > 0); break;
            case "terrain": map.SetTerrain(cell, (int)n[2]); break;
            case "terrain_cost": map.SetTerrainCost((int)n[0], n[1]); break;
        }
        return Place(null);
    }

    static IEnumerable<double> Place(HexCell cell) => cell == null ? new double[0] : new double[] { cell.At.Q, cell.At.R };

    static string Listed(IEnumerable<string> items) => $"[{string.Join(",", items)}]";
}
