# PyTorch's Linux wheels bring their own CUDA libraries, so one image serves with and without a GPU.
FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -rf /src && useradd --create-home artlineage
USER artlineage
WORKDIR /collection
ENTRYPOINT ["artlineage"]
CMD ["--help"]
