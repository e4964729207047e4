FROM python:3.14-slim-trixie AS build
RUN pip install --no-cache-dir 'uv>=0.14,<0.15'
ENV UV_PROJECT_ENVIRONMENT=/opt/rankings UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
# Bytecode that is checked by time goes stale when a layer rounds its files' times.
ENV PYC_INVALIDATION_MODE=CHECKED_HASH
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --all-extras --no-install-project --no-compile-bytecode
COPY README.md ./
COPY dags dags
COPY plugins plugins
COPY sql sql
COPY ranking_core ranking_core
RUN uv sync --frozen --no-dev --all-extras --no-editable

FROM python:3.14-slim-trixie
# The base has no bytecode for the standard library, and the service's user could not write any.
RUN python -m compileall -q -f -j 0 --invalidation-mode checked-hash -x '/(test|site-packages)/' /usr/local/lib/python3.*
COPY --from=build /opt/rankings /opt/rankings
RUN useradd --create-home --uid 1000 rankings && install -d -o rankings -m 700 /var/lib/rankings
ENV PATH=/opt/rankings/bin:$PATH RANKINGS_HOME=/var/lib/rankings
USER rankings
WORKDIR /home/rankings
VOLUME /var/lib/rankings
EXPOSE 8080
CMD ["rankings", "up", "--host", "0.0.0.0", "--port", "8080"]
