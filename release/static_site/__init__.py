"""The steps of `release/site`. The site's own JavaScript is in knaves/ui/worker/scripts."""
