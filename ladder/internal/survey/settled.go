package survey

import (
	"cmp"
	"slices"

	"estate/ladder/internal/place/deploy"
	"estate/stacks/signal"
)

// Settled returns copies of the surveys, in the order of their paths, whose plans hold what Helm deploys.
func Settled(repos []*Repo, renderer signal.Renderer) []*Repo {
	repos = slices.Clone(repos)
	slices.SortFunc(repos, func(a, b *Repo) int { return cmp.Compare(a.Path, b.Path) })
	planned := make([]deploy.Repository, len(repos))
	for i, repo := range repos {
		planned[i] = deploy.Repository{Plan: &repo.Plan, Remote: repo.Remote, HasCode: len(repo.Units) > 0}
	}
	for i, plan := range deploy.Settle(planned, renderer) {
		copied := *repos[i]
		copied.Plan, repos[i] = plan, &copied
	}
	return repos
}
