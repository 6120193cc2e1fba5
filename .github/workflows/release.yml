name: Release

# npm must list this workflow, with the environment "npm", as the package's trusted publisher.
on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag, package.json and the changelog name one version
        run: |
          version=$(node --print 'require("./package.json").version')
          test "$GITHUB_REF_NAME" = "v$version"
          grep --fixed-strings --line-regexp "## $version" CHANGELOG.md
      - name: Name the repository, which provenance must match
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm publish --provenance --access public --tag "$CHANNEL"
        env:
          CHANNEL: ${{ github.event.release.prerelease && 'next' || 'latest' }}
