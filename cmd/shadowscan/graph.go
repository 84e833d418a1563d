package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) graphCommand() *cobra.Command {
	var grain string
	cmd := &cobra.Command{
		Use:   "graph [PATH...]",
		Short: "Print the dependency graph",
		Long:  "Print the code and the resources that it depends on as a graph. Ghost edges are dashed.",
		Example: `  shadowscan graph --format mermaid
  shadowscan graph --by service --format mermaid
  shadowscan graph --by file --format dot | dot -Tsvg > graph.svg`,
		Annotations: formats("json", "dot", "mermaid"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			grains := []string{string(scanner.ByModule), string(scanner.ByFile), string(scanner.ByService)}
			if err := a.checkChoice("by", "grain", grain, grains); err != nil {
				return err
			}
			repo, err := a.open(paths)
			if err != nil {
				return err
			}
			g, err := repo.Graph(cmd.Context(), scanner.Grain(grain))
			if err != nil {
				return err
			}
			return a.emit(func(w io.Writer) error { return g.Write(w, a.format) })
		},
	}
	cmd.Flags().StringVar(&grain, "by", string(scanner.ByModule), "what a node stands for: module, file or service")
	return cmd
}
