package main

import (
	"cmp"
	"sync"

	"estate/internal/repo/finding"
	"estate/internal/repo/upkeep"
)

type upkeepCmd struct {
	repoFlags
	dryRunFlag
}

func (*upkeepCmd) Help() string {
	return `Records what the repo now does, regenerates stale files, follows evidence that moved and migrates an old deed. It
reports commands that cannot run, services and contracts that are gone, and noisy guard rules. It never overwrites a hand edit,
relaxes a rule or writes a source file.

Example:

  estate upkeep --dry-run
  estate upkeep --all ~/work`
}

func (c *upkeepCmd) Run(con *console) error {
	var estate *upkeep.Estate
	var once sync.Once
	findings, err := c.eachDeed(func(repo *upkeep.Repo) []finding.Finding {
		// Run says so where the lack of a map matters.
		once.Do(func() { estate, _ = upkeep.EstateAround(cmp.Or(c.Workspace, repo.Root)) })
		return repo.Run(estate, c.DryRun)
	})
	if err != nil {
		return err
	}
	return c.printChanges(con, findings, "Nothing to repair.")
}
