name: Flurl
packages: [Flurl]
rows:
  - call: [WithHeader, WithHeaders, WithTimeout, WithOAuthBearerToken, WithBasicAuth, WithCookie, AllowAnyHttpStatus, SetQueryParam, SetQueryParams]
    on: text
    returns: same
    from: {receiver: true}
  - {call: [AppendPathSegment, AppendPathSegments], on: text, returns: path}
  - call: [GetAsync, GetJsonAsync, GetStringAsync, GetStreamAsync, GetBytesAsync, PostAsync, PostJsonAsync, PostStringAsync,
      PostUrlEncodedAsync, PutAsync, PutJsonAsync, PatchJsonAsync, DeleteAsync]
    on: text
    names: {kind: request, method: callee, receiver: true}
