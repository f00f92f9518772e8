package main

import "embed"

//go:embed shells
var shellScripts embed.FS

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of: ${enum}."`
}

func (*completionCmd) Help() string {
	return "Completes commands, flags, queries, and the names of services and their endpoints. " +
		"The script's first comment says where it goes.\n\nExample:\n\n  eval \"$(estate completion bash)\""
}

func (c *completionCmd) Run(con *console) error {
	script, err := shellScripts.ReadFile("shells/" + c.Shell)
	if err == nil {
		_, err = con.out.Write(script)
	}
	return err
}
