/** Where the AWS SDK finds its credentials, whom TLS trusts, and which proxy leads out. */
const VARIABLES =
  /^(AWS_.*|HOME|SSL_CERT_(FILE|DIR)|OPENSSL_CONF|NODE_(EXTRA_CA_CERTS|USE_SYSTEM_CA|TLS_REJECT_UNAUTHORIZED|USE_ENV_PROXY)|(HTTPS?|ALL|NO)_PROXY)$/i;

/** Node's options of the same kind. Others, such as `--inspect`, are not for a scorer. */
const OPTIONS =
  /(?<=^|\s)--(use-(openssl-ca|system-ca|bundled-ca|env-proxy)|tls-(min|max)-v1\.\d|dns-result-order=\S+|no-network-family-autoselection)(?=\s|$)/g;

/** What a scorer needs to reach S3 as its worker does. The sandbox passes none of it to a program. */
export function storeEnvironment(): NodeJS.ProcessEnv {
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ').match(OPTIONS);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => VARIABLES.test(name))),
    NODE_OPTIONS: options?.join(' '),
  };
}
