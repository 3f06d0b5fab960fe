// Cheapest paths, by Dijkstra's search.
using System;
using System.Collections.Generic;
using System.Linq;
using Reach = System.Collections.Generic.KeyValuePair<HexTerrain.HexCell, double>;

namespace HexTerrain
{
    /// <summary>A path, with both of its ends.</summary>
    public sealed class Route
    {
        public List<HexCell> Cells;
        public double Cost;
    }

    sealed class Search
    {
        const double Slack = 1 + 1e-9; // so that three moves of 0.1 fit a budget of 0.3
        const double Rounding = 1 + 1e-12; // the same costs, added in another order, differ by less
        static readonly IComparer<Reach> CheapestFirst = Comparer<Reach>.Create((a, b) =>
            a.Value != b.Value ? a.Value.CompareTo(b.Value)
            : a.Key.At.R != b.Key.At.R ? a.Key.At.R - b.Key.At.R : a.Key.At.Q - b.Key.At.Q);

        readonly Dictionary<HexCell, double> totals = new Dictionary<HexCell, double>();
        readonly Dictionary<HexCell, HexCell> previous = new Dictionary<HexCell, HexCell>();

        Search(HexMap map, HexCell start, HexCell end, double limit)
        {
            totals[start] = 0;
            var frontier = new SortedSet<Reach>(CheapestFirst) { new Reach(start, 0) };
            while (frontier.Count > 0 && frontier.Min.Key != end)
            {
                var cell = frontier.Min.Key;
                frontier.Remove(frontier.Min);
                for (var direction = 0; direction < 6; direction++)
                {
                    var next = map.Neighbor(cell, direction);
                    var offer = totals[cell] + map.Cost(cell, direction);
                    if (offer > limit || offer >= Total(next)) continue;
                    frontier.Remove(new Reach(next, Total(next)));
                    frontier.Add(new Reach(next, offer));
                    totals[next] = offer;
                    previous[next] = cell;
                }
            }
        }

        public static List<Reach> MovementRange(HexMap map, HexCell start, double budget) => start != null && map.CanStand(start)
            ? new Search(map, start, null, budget * Slack).totals.OrderBy(reach => reach, CheapestFirst).ToList()
            : new List<Reach>();

        public static Route FindPath(HexMap map, HexCell start, HexCell end)
        {
            if (start == null || end == null || !map.CanStand(start) || !map.CanStand(end)) return null;
            var search = new Search(map, start, end, double.PositiveInfinity);
            if (!search.totals.ContainsKey(end)) return null;
            var along = map.Grid.Nearest(end.At, start.At) - start.At;
            var cells = new List<HexCell> { end };
            while (cells.Last() != start) cells.Add(search.Before(map, cells.Last(), start.At, along));
            cells.Reverse();
            return new Route { Cells = cells, Cost = search.totals[end] };
        }

        // Of equally cheap ways into a cell, the one nearest the straight line wins.
        HexCell Before(HexMap map, HexCell cell, Hex start, Hex along)
        {
            var middle = start + new Hex(along.Q >> 1, along.R >> 1);
            var best = previous[cell];
            var least = long.MaxValue;
            for (var direction = 0; direction < 6; direction++)
            {
                var other = map.Neighbor(cell, direction);
                if (Total(other) >= totals[cell]) continue;
                if (Total(other) + map.Cost(other, (direction + 3) % 6) > totals[cell] * Rounding) continue;
                var seen = map.Grid.Nearest(other.At, middle) - start;
                var offLine = Math.Abs((long)seen.Q * along.R - (long)seen.R * along.Q);
                if (offLine < least) { best = other; least = offLine; }
            }
            return best;
        }

        double Total(HexCell cell) => cell != null && totals.TryGetValue(cell, out var total) ? total : double.PositiveInfinity;
    }
}
