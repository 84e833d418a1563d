name: React, SWR, Next.js, Vue and SvelteKit
imports: [react, swr, next, react-router, react-router-dom, vue, vue-router, "@sveltejs/kit", $app/navigation, "@angular/router"]
rows:
  - {call: [useCallback, memo, forwardRef], returns: same}
  - {call: [useMemo], returns: result}
  - {call: [., useSWR], names: {kind: request, method: GET, shape: path}}
  - call: ["*.useRouter.push", "*.useRouter.replace", useHistory.push, useHistory.replace, useNavigate, redirect, navigation.redirect,
      navigation.permanentRedirect, "*.NextResponse.redirect", "*.NextResponse.rewrite", goto, Router.navigateByUrl]
    names: {kind: request, method: GET, link: true}
  - {call: ["*.NextResponse.json", json], names: {kind: key, access: write}}
