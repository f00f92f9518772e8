package groups

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"estate/ladder/graph"
)

func mapOf(services int, path func(int) string, edges ...[2]int) *graph.Graph {
	g := &graph.Graph{}
	for i := range services {
		g.Services = append(g.Services, graph.Service{Name: fmt.Sprint("s", i), Path: path(i), Owners: []string{fmt.Sprint("team", i%3)}})
	}
	for _, ends := range edges {
		g.Edges = append(g.Edges, graph.Edge{From: fmt.Sprint("s", ends[0]), To: fmt.Sprint("s", ends[1])})
	}
	return g
}

func (g *Group) members() []string {
	all := slices.Clone(g.Services)
	for _, within := range g.Groups {
		all = append(all, within.members()...)
	}
	return slices.Sorted(slices.Values(all))
}

func (g *Group) depth() (deepest int) {
	for _, within := range g.Groups {
		deepest = max(deepest, 1+within.depth())
	}
	return deepest
}

func TestEveryServiceIsInOneGroup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 120).Draw(t, "services")
		var edges [][2]int
		for range rapid.IntRange(0, 3*n).Draw(t, "edges") {
			edges = append(edges, [2]int{rapid.IntRange(0, n-1).Draw(t, "from"), rapid.IntRange(0, n-1).Draw(t, "to")})
		}
		for _, grouping := range Of(mapOf(n, func(i int) string { return fmt.Sprint(i) }, edges...)) {
			if members := grouping.Root.members(); len(members) != n || len(slices.Compact(members)) != n {
				t.Fatalf("by %s, the groups hold %v", grouping.By, members)
			}
		}
	})
}

func TestGroupsAreWhatTalksTogether(t *testing.T) {
	edges := [][2]int{{0, 10}}
	for i := range 20 {
		edges = append(edges, [2]int{i, i/10*10 + (i+1)%10}, [2]int{i, i/10*10 + (i+3)%10}, [2]int{i, i/10*10 + (i+4)%10})
	}
	root := Of(mapOf(20, func(i int) string { return fmt.Sprint([]string{"shop/", "bank/"}[i/10], i) }, edges...))[0].Root
	if len(root.Groups) != 2 || root.Groups[0].Name != "bank" || root.Groups[1].Name != "shop" || len(root.Groups[0].Services) != 10 {
		t.Errorf("got %d groups, of which the first is %+v", len(root.Groups), root.Groups[0])
	}
}

func TestOneHubDoesNotMakeTheGroupsDeep(t *testing.T) {
	var edges [][2]int
	for i := 1; i < 1000; i++ {
		edges = append(edges, [2]int{i, 0})
	}
	if root := Of(mapOf(1000, func(i int) string { return fmt.Sprint(i) }, edges...))[0].Root; root.depth() > 4 || len(root.Groups) > Most {
		t.Errorf("%d groups, %d deep", len(root.Groups), root.depth())
	}
}
