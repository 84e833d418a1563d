package lsp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

var severities = map[report.Risk]protocol.DiagnosticSeverity{
	report.High: protocol.DiagnosticSeverityError, report.Medium: protocol.DiagnosticSeverityWarning,
	report.Low: protocol.DiagnosticSeverityInformation,
}

// byPath holds the diagnostics of each file.
type byPath map[string][]protocol.Diagnostic

// diagnose gives each finding a diagnostic, and each step of a migration one for all that it breaks.
func (s *server) diagnose(state checked) byPath {
	all := byPath{}
	var steps []resource.Site
	broken := map[resource.Site][]protocol.DiagnosticRelatedInformation{}
	for _, f := range state.findings {
		d := s.diagnostic(state.scan, f)
		all[f.File] = append(all[f.File], d)
		if step, found := droppingStep(state.scan, f); found {
			if broken[step] == nil {
				steps = append(steps, step)
			}
			use := protocol.Location{URI: s.documents.addressOf(f.File), Range: d.Range}
			broken[step] = append(broken[step], protocol.DiagnosticRelatedInformation{Location: use, Message: f.Quote})
		}
	}
	for _, step := range steps {
		path := step.At.File.Path
		all[path] = append(all[path], protocol.Diagnostic{
			Range: s.locationOf(step).Range, Severity: protocol.DiagnosticSeverityWarning, Source: source,
			Code: protocol.String(rule.BrokenReference), RelatedInformation: broken[step],
			Message: protocol.String(fmt.Sprintf("%s is still used; places: %d", step.Resource(), len(broken[step]))),
		})
	}
	return all
}

var source = protocol.NewOptional("shadowscan")

func (s *server) diagnostic(scan *engine.Result, f report.Finding) protocol.Diagnostic {
	file := fileAt(scan, f.File)
	span := fact.Span{Start: offsetOf(file, f.Line, f.Column), End: offsetOf(file, f.EndLine, f.EndColumn)}
	if site, found := siteOf(scan, f); found && extentOf(site).End > extentOf(site).Start {
		span = extentOf(site)
	}
	d := protocol.Diagnostic{
		Range: rangeOf(file, span), Severity: severities[f.Risk], Source: source, Code: protocol.String(f.Rule),
		Message: protocol.String(f.Message + "\n" + f.Fix),
	}
	if step, found := droppingStep(scan, f); found {
		cause := protocol.DiagnosticRelatedInformation{Location: s.locationOf(step), Message: "removed here"}
		d.RelatedInformation = append(d.RelatedInformation, cause)
	}
	return d
}

// siteOf returns the site at which a finding stands.
func siteOf(scan *engine.Result, f report.Finding) (found resource.Site, ok bool) {
	offset := offsetOf(fileAt(scan, f.File), f.Line, f.Column)
	for _, site := range resource.SitesIn(scan.Sites, f.File) {
		if site.At.Offset == offset && (!ok || slices.Contains(f.Resources, site.Resource())) {
			found, ok = site, true
		}
	}
	// After a change, a line that used a name may no longer be a site.
	if !ok && f.Rule == rule.BrokenReference && len(f.Resources) > 0 {
		kind, name := resource.Split(f.Resources[0])
		at := fact.Place{File: fileAt(scan, f.File), Offset: offset}
		return resource.Site{Kind: kind, Name: name, Access: report.Read, At: at}, true
	}
	return found, ok
}

// droppingStep returns the place in a migration that broke a reference. Any other cause is a line that is gone.
func droppingStep(scan *engine.Result, f report.Finding) (resource.Site, bool) {
	if f.Cause == nil || f.Rule != rule.BrokenReference {
		return resource.Site{}, false
	}
	for _, site := range resource.SitesIn(scan.Sites, f.Cause.File) {
		if site.Access == report.Drop && site.At.Line() == f.Cause.Line {
			if slices.ContainsFunc(
				f.Resources,
				func(id string) bool { return strings.HasPrefix(id, site.Resource()) },
			) {
				return site, true
			}
		}
	}
	return resource.Site{}, false
}

func (s *server) Diagnostic(
	ctx context.Context, params *protocol.DocumentDiagnosticParams,
) (protocol.DocumentDiagnosticReport, error) {
	state, err := s.check(ctx)
	if err != nil {
		return nil, err
	}
	path, _ := s.documents.pathOf(params.TextDocument.URI)
	items := append([]protocol.Diagnostic{}, s.diagnose(state)[path]...)
	full := protocol.FullDocumentDiagnosticReport{Kind: "full", Items: items}
	return &protocol.RelatedFullDocumentDiagnosticReport{FullDocumentDiagnosticReport: full}, nil
}

// publisher remembers what the editor was told.
type publisher struct {
	*server
	// pushed holds what was sent, and pulled what an editor that pulls was last to find in its open files.
	pushed, pulled byPath
	// texts holds each open buffer as it was when its diagnostics were last sent.
	texts   map[string]string
	problem string
}

// keepPublishing sends the diagnostics after each change, until the session ends.
func (s *server) keepPublishing(ctx context.Context) {
	p := &publisher{server: s}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		err := recovered(func() error { return p.publish(ctx) })
		if err == nil {
			p.problem = ""
		} else if ctx.Err() == nil && err.Error() != p.problem {
			// The last diagnostics stay, as while the settings are being typed.
			p.problem = err.Error()
			s.tell(ctx, protocol.MessageTypeError, p.problem)
		}
	}
}

func (p *publisher) publish(ctx context.Context) error {
	state, err := p.check(ctx)
	if err != nil {
		return err
	}
	pushed, pulled, texts := p.diagnose(state), byPath{}, map[string]string{}
	p.documents.locked(func() {
		for path, open := range p.documents.open {
			if texts[path] = open.text; p.editor.pulls && pushed[path] != nil {
				pulled[path], pushed[path] = pushed[path], nil
			}
		}
	})
	paths := slices.Concat(slices.Collect(maps.Keys(pushed)), slices.Collect(maps.Keys(p.pushed)),
		slices.Collect(maps.Keys(texts)))
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		// An edited buffer always gets its answer, also if that is the same as before.
		text, wasOpen := p.texts[path]
		_, isOpen := texts[path]
		isEdited := isOpen && !p.editor.pulls && (!wasOpen || text != texts[path])
		if isEdited || !reflect.DeepEqual(pushed[path], p.pushed[path]) {
			params := protocol.PublishDiagnosticsParams{
				URI: p.documents.addressOf(path), Diagnostics: append([]protocol.Diagnostic{}, pushed[path]...),
			}
			err = cmp.Or(err, p.client.PublishDiagnostics(ctx, &params))
		}
	}
	if p.editor.pulls && len(pulled)+len(p.pulled) > 0 && !reflect.DeepEqual(pulled, p.pulled) {
		p.callLater(ctx, p.client.DiagnosticRefresh)
	}
	p.pushed, p.pulled, p.texts = pushed, pulled, texts
	return err
}

// tell shows a message to the user.
func (s *server) tell(ctx context.Context, level protocol.MessageType, text string) {
	message := protocol.ShowMessageParams{Type: level, Message: "shadowscan: " + text}
	if err := s.client.ShowMessage(ctx, &message); err != nil {
		s.options.Log("%s", text)
	}
}
