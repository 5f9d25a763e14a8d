// What the site uses of the libraries that Debian packages without types.

declare const katex: { render(tex: string, place: Element, options: object): void };
