/** For each text node that a translator took off the page, the element that shows its translation. */
const standIns = new WeakMap<Node, Element>();

function isTranslation(node: Node | null): node is Element {
  return node?.nodeName === 'FONT';
}

function onPage(node: Node): Node {
  return (!node.parentNode && standIns.get(node)) || node;
}

/**
 * A browser translates a page by putting `<font>` elements in the place of its text nodes, while React goes on
 * changing, removing and inserting before the old ones. This makes all three reach the page.
 */
export function surviveTranslation(root: Element): void {
  const observer = new MutationObserver((changes) => changes.forEach(follow));

  function follow({
    type,
    target,
    addedNodes,
    removedNodes,
    previousSibling,
    nextSibling,
  }: MutationRecord): void {
    // The new words go back on the page, where the translator will find them.
    if (type === 'characterData' && !target.parentNode) standIns.get(target)?.replaceWith(target);
    const standIn = [...addedNodes, previousSibling, nextSibling].find(isTranslation);
    for (const node of removedNodes) {
      if (!standIn || !(node instanceof Text)) continue;
      standIns.set(node, standIn);
      observer.observe(node, { characterData: true });
    }
  }
  observer.observe(root, { childList: true, subtree: true });

  // A translator may also merge or move texts. What cannot be found then is gone already.
  const { removeChild, insertBefore } = Node.prototype;
  Node.prototype.removeChild = function <Child extends Node>(this: Node, child: Child): Child {
    const shown = onPage(child);
    if (shown.parentNode === this) removeChild.call(this, shown);
    return child;
  };
  Node.prototype.insertBefore = function <Added extends Node>(
    this: Node,
    added: Added,
    next: Node | null,
  ): Added {
    const shown = next && onPage(next);
    insertBefore.call(this, added, shown?.parentNode === this ? shown : null);
    return added;
  };
}
