// The name of the row whose `disabled` expression attaches ../subject/watch.cjs.
export function apply() {}
