import { use, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { Link } from 'react-router';
import rehypeSanitize from 'rehype-sanitize';
import remarkGfm from 'remark-gfm';
import { OutsideLink } from './outside-link.js';
import { OwnLinks } from './own-links.js';
import { ScrollingTable } from './table.js';

function UsersLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const path = use(OwnLinks)(href);
  return path ? <Link to={path}>{children}</Link> : <OutsideLink to={href}>{children}</OutsideLink>;
}

const components: Components = {
  // Headings are demoted, since the page has its own above these.
  h1: 'h2',
  a: UsersLink,
  // An image would tell another host who reads the page.
  img: ({ src, alt }) => <OutsideLink to={src}>{alt || 'Image'}</OutsideLink>,
  table: ({ children }) => <ScrollingTable label="Table">{children}</ScrollingTable>,
};

/** A user's Markdown. HTML in it is shown as text. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      <ReactMarkdown
        components={components}
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[htmlAsText, rehypeSanitize]}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
}

interface Node {
  type: string;
  children?: Node[];
}

/** Turns HTML into text, since the sanitiser would drop it, and with it a token such as <unk>. */
function htmlAsText(): (node: Node) => void {
  return function visit(node) {
    if (node.type === 'raw') node.type = 'text';
    node.children?.forEach(visit);
  };
}
