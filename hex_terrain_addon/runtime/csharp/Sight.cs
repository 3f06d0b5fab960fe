// Line of sight. Heights are in elevation steps.
using System;
using System.Collections.Generic;
using System.Linq;

namespace HexTerrain
{
    static class Sight
    {
        const double Graze = 1e-9; // a line that only touches something passes it

        public static HexCell Blocker(HexMap map, Rules rules, Hex start, Hex end, double eyeHeight)
        {
            if (map.Grid.Distance(end, start) < (end - start).Length) end = map.Grid.Nearest(end, start);
            var oneSide = Hex.Line(start, end);
            var blocker = LookAlong(map, rules, oneSide, eyeHeight);
            if (blocker == null) return null;
            // A line along the borders of cells is clear if it is so on either side of them.
            var otherSide = oneSide.Select(at => start + end - at).Reverse().ToList();
            return LookAlong(map, rules, otherSide, eyeHeight) == null ? null : blocker;
        }

        static HexCell LookAlong(HexMap map, Rules rules, List<Hex> line, double eyeHeight)
        {
            Func<HexCell, double> topOf = cell => cell.Level + rules.LandformSteps[cell.Landform];
            var steps = line.Count - 1;
            var first = topOf(map.Cell(line[0]));
            var eye = first + eyeHeight + Graze;
            var rise = (topOf(map.Cell(line[steps])) - first) / Math.Max(steps, 1);
            for (var index = 1; index <= steps; index++)
            {
                HexCell before = map.Cell(line[index - 1]), here = map.Cell(line[index]);
                if (here == null) continue;
                var top = Math.Max(topOf(here), here.Obstacle ?? double.NegativeInfinity);
                if (index < steps && top > eye + rise * index) return here;
                var direction = Array.IndexOf(Hex.Directions, line[index] - line[index - 1]);
                if (before == null || !before.HasSolidWall(direction)) continue;
                if (Math.Max(before.Level, here.Level) + rules.WallSteps > eye + rise * (index - 0.5)) return here;
            }
            return null;
        }
    }
}
