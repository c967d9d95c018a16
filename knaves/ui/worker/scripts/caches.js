// The names of the browser's caches. They hold the site's own address, as one origin may have several sites.

/** @param {URL | string} root */
export function cachePrefix(root) {
  return `knaves ${root} `;
}

/**
 * The cache of the files whose addresses hold a hash of their content. All versions share it.
 * @param {URL | string} root
 */
export function hashedCacheName(root) {
  return `${cachePrefix(root)}files`;
}
