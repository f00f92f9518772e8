import js from '@eslint/js';

const markup = 'Text from repos must stay text: build elements with el.';

export default [js.configs.recommended, {
  rules: {
    'no-undef': 'off', // tsc checks names
    'eqeqeq': 'error',
    'prefer-const': 'error',
    'no-shadow': 'error',
    'max-len': ['error', 140],
    'no-restricted-syntax': ['error',
      { selector: 'Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|srcdoc)$/]', message: markup },
      { selector: 'ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration',
        message: 'page.go joins the modules in one scope, so only named imports work.' },
    ],
  },
}];
