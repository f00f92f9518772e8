// sourceLink is the address of "path:line" on its git host, or nothing if the repo has no web remote.
function sourceLink(repos, evidence) {
  const [, path, line] = /^(.*?)(?::(\d+))?$/s.exec(evidence);
  const parts = path.split('/');
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    const repo = repos.get(parts.slice(0, depth).join('/'));
    if (repo) return hostLink(repo, parts.slice(depth).map(encodeURIComponent).join('/'), line || '1');
  }
  return undefined;
}

function hostLink({ remote, commit, branch }, path, line) {
  const host = /^https?:\/\/([^/]+)\//.exec(remote || '')?.[1];
  if (!host) return undefined;
  const ref = encodeURI(commit || branch || 'HEAD');
  if (remote.includes('/_git/')) {
    return `${remote}?path=/${path}&version=${commit ? 'GC' : 'GB'}${ref}&line=${line}&lineEnd=${Number(line) + 1}&lineStartColumn=1&lineEndColumn=1`;
  }
  if (host === 'bitbucket.org') return `${remote}/src/${ref}/${path}#lines-${line}`;
  if (host.includes('gitlab')) return `${remote}/-/blob/${ref}/${path}#L${line}`;
  if (/gitea|forgejo|codeberg/.test(host)) return `${remote}/src/${commit ? 'commit' : 'branch'}/${ref}/${path}#L${line}`;
  return `${remote}/blob/${ref}/${path}#L${line}`;
}
