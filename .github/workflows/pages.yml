# Publishes the app, with the lessons in course/, to GitHub Pages. See docs/publishing.md.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - name: Build the app
        run: npm run build
      - name: Check the lessons, and add them
        env:
          COURSE_NAME: ${{ vars.COURSE_NAME || 'your course' }}
        run: |
          if [ -d course ]; then
            node dist/cli.js site course --name "$COURSE_NAME" --output build/pages
          else
            node dist/cli.js site --output build/pages
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/pages

  # A job of its own, so that the packages which build the app never hold the right to publish.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
