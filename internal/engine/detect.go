package engine

import (
	"slices"
	"sync"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/detect/declare"
	"github.com/shadowscan/shadowscan/internal/detect/file"
	"github.com/shadowscan/shadowscan/internal/detect/graphql"
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/message"
	"github.com/shadowscan/shadowscan/internal/detect/metric"
	"github.com/shadowscan/shadowscan/internal/detect/name"
	"github.com/shadowscan/shadowscan/internal/detect/request"
	"github.com/shadowscan/shadowscan/internal/detect/route"
	"github.com/shadowscan/shadowscan/internal/detect/rpc"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/detect/shape"
	"github.com/shadowscan/shadowscan/internal/detect/shape/client"
	"github.com/shadowscan/shadowscan/internal/detect/symbol"
	"github.com/shadowscan/shadowscan/internal/detect/task"
	"github.com/shadowscan/shadowscan/internal/detect/template"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// detect runs the detectors, each as soon as those that it needs are done. A join keeps only one core busy, so the
// passes of other detectors are to run beside it.
func (r *Result) detect() resource.Found {
	in := r.Found
	var group conc.WaitGroup
	data := start(&group, func() dataModel { return modelData(r.Scan.Branch()) })
	routes := start(&group, func() *route.Table {
		scan := r.Scan.Branch()
		in.Settings = setting.Detect(scan)
		return route.Detect(scan)
	})
	tables := start(&group, func() []resource.Found { return r.finishData(data()) })
	handlers := start(&group, func() shape.Handlers {
		return shape.ReadHandlers(r.Scan.Branch(), routes().Handlers, data().models)
	})
	messages := start(&group, func() resource.Found { return message.Detect(r.Scan.Branch()) })
	templates := start(&group, func() *template.Uses { return template.Read(r.Scan.Branch()) })
	commands := start(&group, func() []command.Command { return command.All(r.Scan.Branch()) })
	names := start(&group, func() (found resource.Found) {
		scan := r.Scan.Branch()
		found.Merge(name.Detect(scan), key.Detect(scan))
		return found
	})
	interfaces := start(&group, func() (found resource.Found) {
		scan := r.Scan.Branch()
		found.Merge(rpc.Detect(scan), graphql.Detect(scan), metric.Detect(scan))
		return found
	})
	defer group.Wait()

	var all resource.Found
	in.Routes = routes()
	in.Requests = request.Detect(r.Scan, in.Routes, in.Settings)
	all.Merge(interfaces(), in.Settings.Found, in.Routes.Found, in.Requests.Found, names())
	in.Routes.LinkNames(&all)
	clients := client.Detect(r.Scan, in.Requests.Requests, all.Sites)
	// What follows is mostly joins, so these two have been saved for the other cores.
	symbols := start(&group, func() symbol.Mentions { return symbol.Read(r.Scan.Branch(), commands()) })
	files := start(&group, func() file.Mentions { return file.Read(r.Scan.Branch(), commands()) })
	// Room for what is still to come spares the later detectors a copy of all sites each.
	inData := resource.CountSites(tables())
	all.Sites = slices.Grow(all.Sites, inData+len(clients)+(len(all.Sites)+inData)/4)
	all.Merge(tables()...)
	in.Shapes = shape.Join(handlers(), clients, &all)
	all.Merge(declare.Detect(r.Scan, all))
	templates().AddTo(&all)
	message.Claim(&all, messages())
	all.Merge(messages())
	task.Detect(r.Scan, commands(), &all)
	in.Searches = map[resource.Kind]resource.Search{}
	in.Searches[symbol.Kind] = symbols().AddTo(&all)
	in.Searches[resource.File] = files().AddTo(&all)
	return all
}

// start begins some work, and returns a function that waits for its result.
func start[T any](group *conc.WaitGroup, work func() T) func() T {
	result := sync.OnceValue(work)
	group.Go(func() { result() })
	return result
}
