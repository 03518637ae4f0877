FROM node:24-trixie AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY . .
RUN npm pack --pack-destination /tmp

# The package as it is published, with its dependencies at the locked versions. Next.js's compiler and its
# image optimizer never run, and neither do source maps and types.
WORKDIR /app
RUN tar -xzf /tmp/patchbay-mcp-*.tgz --strip-components=1 \
  && mv /source/package-lock.json /source/node_modules . \
  && npm pkg delete devDependencies scripts \
  && npm prune --ignore-scripts \
  && rm -rf node_modules/.cache node_modules/@next/swc-* node_modules/@img node_modules/sharp \
  && find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete

FROM node:24-trixie-slim
ENV PATCHBAY_HOST=0.0.0.0 PORT=3000 PATCHBAY_DATA_DIR=/data
# The program belongs to root, so the server can change nothing but its data.
COPY --from=build /app /app
RUN ln -s /app/bin/patchbay.mjs /usr/local/bin/patchbay && install -d -o node -g node -m 0700 /data
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["patchbay"]
