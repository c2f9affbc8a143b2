FROM python:3.13-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The dependencies first, so that a change of code does not install them again.
COPY requirements.txt .
RUN python -m venv /opt/whoasks \
    && /opt/whoasks/bin/pip install --no-deps --requirement requirements.txt
COPY . .
RUN /opt/whoasks/bin/pip install --no-deps .

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin whoasks \
    && install --directory --owner whoasks --group whoasks /data
COPY --from=build /opt/whoasks /opt/whoasks
# The console and the API stay off on this address until WHOASKS_ADMIN_TOKEN is set.
ENV PATH=/opt/whoasks/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    WHOASKS_HOST=0.0.0.0 \
    WHOASKS_ADMIN_HOST=0.0.0.0 \
    WHOASKS_DATA_DIR=/data
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001:10001
WORKDIR /data
EXPOSE 8080 9464
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('WHOASKS_ADMIN_PORT') or 9464)); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["whoasks"]
CMD ["serve"]
