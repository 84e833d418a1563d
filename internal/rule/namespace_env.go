package rule

import (
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// envNamespace answers for env variables, which code may also set, and which libraries read unasked.
type envNamespace struct {
	*resource.Set
	in      *Input
	written map[string]bool
}

func newEnvNamespace(in *Input, declared *resource.Set) envNamespace {
	n := envNamespace{declared, in, map[string]bool{}}
	for _, site := range declared.Uses() {
		if site.Access == report.Write && site.IsLive() {
			n.written[site.Name] = true
		}
	}
	return n
}

func (n envNamespace) Lookup(site resource.Site) resource.Verdict {
	verdict := n.Declared(site)
	if verdict.State != resource.Live && n.written[site.Name] {
		verdict.State = resource.Provided
	}
	return verdict
}

func (n envNamespace) Unused() []resource.Site { return n.in.Settings.Unread(n.in.Scan, n.in.Sites) }
