/**
 * The address of a line on its git host, or nothing if its repo has no web remote.
 * @param {Map<string, Repo>} repos by folder
 * @param {{file: string, line?: string}} place
 */
export function sourceLink(repos, { file, line = '1' }) {
  const parts = file.split('/');
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    const repo = repos.get(parts.slice(0, depth).join('/'));
    if (repo) return hostLink(repo, parts.slice(depth).map(encodeURIComponent).join('/'), line);
  }
  return undefined;
}

/** @param {Repo} repo @param {string} path @param {string} line */
function hostLink({ remote = '', commit, branch }, path, line) {
  const host = /^https?:\/\/([^/]+)\//.exec(remote)?.[1];
  if (!host) return undefined;
  const ref = (commit || branch || 'HEAD').split('/').map(encodeURIComponent).join('/');
  if (remote.includes('/_git/')) {
    const lines = `line=${line}&lineEnd=${Number(line) + 1}&lineStartColumn=1&lineEndColumn=1`;
    return `${remote}?path=/${path}&version=${commit ? 'GC' : 'GB'}${ref}&${lines}`;
  }
  if (host === 'bitbucket.org') return `${remote}/src/${ref}/${path}#lines-${line}`;
  if (host.includes('gitlab')) return `${remote}/-/blob/${ref}/${path}#L${line}`;
  if (/gitea|forgejo|codeberg/.test(host)) return `${remote}/src/${commit ? 'commit' : 'branch'}/${ref}/${path}#L${line}`;
  return `${remote}/blob/${ref}/${path}#L${line}`;
}
