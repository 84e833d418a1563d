const get = (path: string) => fetch("/api" + path);

export function loadProfile(id: number) {
  return get(`/users/${id}`);
}
