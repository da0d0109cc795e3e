import { readdirSync, readFileSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import hooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

/** A project may import only projects whose `layer:` tag comes later in this list. */
const LAYERS = ['app', 'server', 'domain', 'rules', 'foundation'];

/** Code that compares a feedback policy with a name, in TypeScript or in SQL. */
const POLICY_COMPARISONS = [
  'BinaryExpression:has(Identifier[name="feedback"]) > Literal[value=/^(full|rounded|sealed|blind)$/]',
  'BinaryExpression > Literal[value="blind"]',
  'SwitchStatement > :matches([name="feedback"], [property.name="feedback"]).discriminant',
  'TemplateElement[value.raw=/feedback +(=|<>|IN) /]',
];

const projects = ['apps', 'libs'].flatMap((parent) =>
  readdirSync(new URL(parent, import.meta.url)).map((name) => {
    const root = `${parent}/${name}`;
    const { tags } = JSON.parse(readFileSync(new URL(`${root}/project.json`, import.meta.url)));
    return { name, root, layer: LAYERS.findIndex((layer) => tags.includes(`layer:${layer}`)) };
  }),
);

function boundaries({ name, root, layer }) {
  const notBelow = projects.filter((other) => other.layer <= layer).map((other) => other.name);
  const others = projects.filter((other) => other.name !== name).map((other) => other.name);
  const patterns = [
    {
      regex: `^@holdout/(${[...notBelow, 'testing'].join('|')})(/|$)`,
      message: 'Imports point down the layers only: see docs/development/architecture.md.',
    },
    {
      regex: `^(\\.\\./)+((apps|libs)/)?(${others.join('|')})/src/`,
      message: 'Import another project by its @holdout/ name.',
    },
  ];
  if (name === 'web') {
    patterns.push({
      regex: '^@holdout/(?!(client|formats/(scores|tables))$)',
      message: 'The site uses only the client, and the formatting of scores and tables.',
    });
  }
  if (name === 'metrics') {
    patterns.push({ regex: '^[^.]', message: 'The metrics library has no dependencies.' });
  }
  return {
    files: [`${root}/src/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.nx', '.holdout', 'libs/client/src/generated'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['apps/web/src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { project: './apps/web/tsconfig.json' } },
    plugins: { hooks },
    rules: { 'hooks/rules-of-hooks': 'error', 'hooks/exhaustive-deps': 'error' },
  },
  {
    // Tests read untyped JSON and carry no annotations.
    files: ['**/test/**/*.ts', 'e2e/**/*.ts', 'testing/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-unsafe-argument': 'off',
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-unsafe-call': 'off',
      '@typescript-eslint/no-unsafe-member-access': 'off',
      '@typescript-eslint/no-unsafe-return': 'off',
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    ignores: ['libs/rules/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...POLICY_COMPARISONS.map((selector) => ({
          selector,
          message:
            "Only libs/rules knows the policies by name. Ask it, or read the API's `policy`.",
        })),
      ],
    },
  },
  projects.map(boundaries),
);
