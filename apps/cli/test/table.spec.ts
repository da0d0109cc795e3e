import { renderTable } from '../src/commands/table/render.js';

it('leaves out the line of metrics where the titles name them', () => {
  const rows = [['ours', { figure: '81.40' }]];
  const text = renderTable({ header: ['System', 'token-f1'], subheader: ['', ''], rows });
  expect(text.split('\n').slice(0, 2)).toEqual(['System  token-f1', 'ours    81.40']);
});
